name: Foreshock
description: Defect risk for Java pull requests, pushes and releases, with no server. Check out with fetch-depth 0 first.
branding:
  icon: activity
  color: orange

inputs:
  fail-on:
    description: Fail the job at this level of risk or above (low, medium or high), and when Java code could not be judged. By default it only advises.
  release-fail-on:
    description: Fail the job of a release tag or a readiness report on these kinds of finding (all, or some of blocker, backport, api, contract, jdk, dependency, untested and late). By default it only advises.
  revision:
    description: The tag or branch whose readiness a manual run reports. By default, the one that it runs on.
  sarif:
    description: Also write the annotations to this file, as SARIF.
  coverage:
    description: JaCoCo's XML reports of the commit under review, one path a line. The summary then names the lines to review that never ran.
  page:
    description: Upload a page on which a pull request can be reviewed as an artifact, and link it in the summary (true or false).
    default: "true"
  path:
    description: Where the repository is checked out.
    default: .
  token:
    description: Reads the repository's issues, to learn which commits fixed bugs. Nothing is written with it.
    default: ${{ github.token }}

outputs:
  level:
    description: The level of risk (not scored, low, medium or high). For a push, that of its riskiest commit.
    value: ${{ steps.analyse.outputs.level }}
  probability:
    description: The estimated chance that a later fix is traced to the change.
    value: ${{ steps.analyse.outputs.probability }}
  page-url:
    description: The address of the page on which the pull request can be reviewed, if one was uploaded.
    value: ${{ steps.page.outputs.artifact-url }}

runs:
  using: composite
  steps:
    - id: action
      name: Identify this version of Foreshock
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        echo "dist=$(node -p "path.resolve('dist')")" >> "$GITHUB_OUTPUT"
        echo "hash=$(find package-lock.json scripts src -type f | sort | xargs cat | git hash-object --stdin)" >> "$GITHUB_OUTPUT"

    - id: build
      name: Restore its build
      uses: actions/cache/restore@v6
      with:
        path: ${{ steps.action.outputs.dist }}
        key: foreshock-build-${{ steps.action.outputs.hash }}

    - name: Build it
      if: steps.build.outputs.cache-hit != 'true'
      shell: bash
      working-directory: ${{ github.action_path }}
      run: node scripts/build-action.js

    - name: Save its build
      if: steps.build.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        path: ${{ steps.action.outputs.dist }}
        key: foreshock-build-${{ steps.action.outputs.hash }}

    - id: index
      name: Restore the index
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/foreshock-index
        key: foreshock-index-${{ runner.os }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: foreshock-index-${{ runner.os }}-

    - id: analyse
      name: Analyse
      shell: bash
      run: node "$GITHUB_ACTION_PATH/dist/action.js"
      env:
        FORESHOCK_CACHE: ${{ runner.temp }}/foreshock-index
        GITHUB_TOKEN: ${{ inputs.token }}
        INPUT_COVERAGE: ${{ inputs.coverage }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_PAGE: ${{ inputs.page }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_RELEASE_FAIL_ON: ${{ inputs.release-fail-on }}
        INPUT_REVISION: ${{ inputs.revision }}
        INPUT_SARIF: ${{ inputs.sarif }}

    # A failed gate needs the page most, and a full artifact store must not fail the job.
    - id: page
      name: Upload the page to review on
      if: ${{ !cancelled() && steps.analyse.outputs.page != '' }}
      continue-on-error: true
      uses: actions/upload-artifact@v7
      with:
        path: ${{ steps.analyse.outputs.page }}
        archive: false
        retention-days: 14

    - name: Link the page
      if: ${{ !cancelled() && steps.page.outputs.artifact-url != '' }}
      shell: bash
      run: echo "[Review this change on one page]($PAGE_URL), with refactorings and repeated edits folded." >> "$GITHUB_STEP_SUMMARY"
      env:
        PAGE_URL: ${{ steps.page.outputs.artifact-url }}

    # Each save is a whole new copy, in a cache that the repository's other workflows share.
    - name: Save the index
      if: always() && steps.analyse.outputs.save-index == 'true'
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/foreshock-index
        key: foreshock-index-${{ runner.os }}-${{ github.run_id }}-${{ github.run_attempt }}
