// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are templates
import { expect, it } from 'vitest';
import { openProject } from '../../../src/library/index.ts';
import { TestRepository, temporaryDirectory } from '../../support/repository.ts';

const VET = 'src/main/java/clinic/Vet.java';
const PAGE = 'src/main/resources/templates/vets.html';

function vet(getter, { fee = 1, name = 'clinic', annotation = '' } = {}) {
  const count = getter ? `${annotation}  public int ${getter}() {\n    return skills.size() + extra * 2;\n  }\n\n` : '';
  const fields = '  java.util.List<String> skills;\n  int extra;\n\n';
  return `package ${name};\n\n@Entity\npublic class Vet {\n${fields}${count}  public int fee() {\n    return ${fee};\n  }\n}\n`;
}
const page = (property, title = 'Vets') => ({ [PAGE]: `<h1>${title}</h1>\n<td th:text="\${vet.${property}}"></td>\n` });

/** A getter that other files use is renamed, and unrelated work follows. */
function renamed(files, getter = 'getSkillCount') {
  const repo = new TestRepository();
  repo.commit('Start', { [VET]: vet('getNrOfSkills'), ...files });
  const cause = repo.commit('Tidy', { [VET]: vet(getter) });
  repo.commit('Raise the fee', { [VET]: vet(getter, { fee: 2 }) });
  return { repo, cause };
}

async function originOf(repo, files) {
  const fix = files ? repo.commit('Fix the list of vets', files) : repo.head;
  const project = await openProject({ repo: repo.directory, cache: temporaryDirectory(), workers: 1 });
  return project.origin(fix).finally(() => project.close());
}

const blamed = ({ inducing }) => inducing.map(({ commit }) => commit);

it.each([
  ['a template', PAGE, '${vet.nrOfSkills}', '${vet.skillCount}'],
  ['a call in a template', 'src/main/webapp/vets.jsp', '<%= vet.getNrOfSkills() %>', '<%= vet.getSkillCount() %>'],
  ['a JSON key', 'web/vets.js', 'show(vet["nr_of_skills"]);', 'show(vet["skill_count"]);'],
  ['a setting', 'src/main/resources/app.properties', 'vet.nr-of-skills=1\r\n', 'vet.skill-count=1\r\n'],
  [
    'a string',
    'src/main/java/clinic/Q.java',
    'class Q { String by = "nrOfSkills"; }',
    'class Q { String by = "skillCount"; }',
  ],
])('traces a fix of only %s to the rename that left it behind', async (_, path, stale, mended) => {
  const { repo, cause } = renamed({ [path]: stale });
  expect(await originOf(repo, { [path]: mended })).toMatchObject({
    behaviour: true,
    inducing: [{ commit: cause, lines: [{ path: VET, line: 8 }] }],
  });
});

it('blames the rename that broke the template, and not a later one', async () => {
  const { repo, cause } = renamed(page('nrOfSkills'));
  repo.commit('Tidy again', { [VET]: vet('getSkillTotal', { fee: 2 }) });
  expect(blamed(await originOf(repo, page('skillTotal')))).toEqual([cause]);
});

it('traces a fix that comes in a merge', async () => {
  const { repo, cause } = renamed(page('nrOfSkills'));
  repo.branch('mend', 'main').commit('Fix the page', page('skillCount'));
  repo.checkout('main').merge('mend');
  expect(blamed(await originOf(repo))).toEqual([cause]);
});

it('traces a dropped use to the removal of its getter', async () => {
  const { repo, cause } = renamed(page('nrOfSkills'), null);
  expect(blamed(await originOf(repo, page('skills.size()')))).toEqual([cause]);
});

it('blames no removal while other Java still has the name', async () => {
  const nurse = { 'src/main/java/clinic/Nurse.java': 'package clinic;\n\nclass Nurse { public int nrOfSkills; }\n' };
  const { repo } = renamed({ ...page('nrOfSkills'), ...nurse }, null);
  expect(await originOf(repo, page('skills.size()'))).toMatchObject({ inducing: [], candidates: [] });
});

it('traces a qualified name to the move of its class', async () => {
  const repo = new TestRepository();
  const beans = (name) => ({ 'src/main/resources/beans.xml': `<bean class="${name}.Vet"/>\n` });
  repo.commit('Start', { [VET]: vet('getNrOfSkills'), ...beans('clinic') });
  const moved = { [VET]: null, 'src/main/java/staff/Vet.java': vet('getNrOfSkills', { name: 'staff' }) };
  const cause = repo.commit('Move', moved);
  expect(blamed(await originOf(repo, beans('staff')))).toEqual([cause]);
});

it('only suspects the rename if the template was written after it', async () => {
  const { repo, cause } = renamed({});
  repo.commit('Add the page', page('nrOfSkills'));
  expect(await originOf(repo, page('skillCount'))).toMatchObject({ inducing: [], candidates: [{ commit: cause }] });
});

it('blames no rename for another edit of the template, or for one of prose', async () => {
  const { repo } = renamed({ ...page('nrOfSkills'), 'README.md': 'See nrOfSkills.' });
  const fix = { ...page('nrOfSkills', 'Our vets'), 'README.md': 'See skillCount.' };
  expect(await originOf(repo, fix)).toMatchObject({ behaviour: false, inducing: [], candidates: [] });
});

it.each([
  ['renames it back', vet('getNrOfSkills', { fee: 2 })],
  ['pins its old name', vet('getSkillCount', { fee: 2, annotation: '  @JsonProperty("nrOfSkills")\n' })],
  ['pins its old column', vet('getSkillCount', { fee: 2, annotation: '  @Column(name = "NR_OF_SKILLS")\n' })],
])('traces a fix that %s to the rename', async (_, fixed) => {
  const { repo, cause } = renamed(page('nrOfSkills'));
  expect(blamed(await originOf(repo, { [VET]: fixed }))).toEqual([cause]);
});

it('traces a pinned name to the rename, however far from the fix it lies', async () => {
  const { repo, cause } = renamed({});
  const pinned = vet('getSkillCount', { fee: 2 }).replace('  int extra;', '  @JsonAlias("nrOfSkills")\n  int extra;');
  expect(blamed(await originOf(repo, { [VET]: pinned }))).toEqual([cause]);
});

it('blames no rename for a message that happens to hold the old name', async () => {
  const { repo, cause } = renamed({});
  const fee = 'Integer.getInteger("nrOfSkills")';
  expect(blamed(await originOf(repo, { [VET]: vet('getSkillCount', { fee }) }))).not.toContain(cause);
});

it('traces a fix that moves an entity back to the move', async () => {
  const repo = new TestRepository();
  const moved = 'src/main/java/staff/Vet.java';
  repo.commit('Start', { [VET]: vet('getNrOfSkills') });
  const cause = repo.commit('Move', { [VET]: null, [moved]: vet('getNrOfSkills', { name: 'staff' }) });
  repo.commit('Raise the fee', { [moved]: vet('getNrOfSkills', { name: 'staff', fee: 2 }) });
  expect(blamed(await originOf(repo, { [moved]: null, [VET]: vet('getNrOfSkills', { fee: 2 }) }))).toEqual([cause]);
});

it('traces a fix that hides a getter again to the commit that made it public', async () => {
  const repo = new TestRepository();
  const hidden = (fee) => ({ [VET]: vet('getSecret', { fee }).replace('public int getSecret', 'int getSecret') });
  repo.commit('Start', hidden(1));
  const cause = repo.commit('Tidy', { [VET]: vet('getSecret') });
  repo.commit('Raise the fee', { [VET]: vet('getSecret', { fee: 2 }) });
  expect(blamed(await originOf(repo, hidden(2)))).toEqual([cause]);
});
