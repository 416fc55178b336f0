# Needs .env from `foreshock setup`, with a POSTGRES_PASSWORD of letters and digits added.
# More workers: docker compose up --build --detach --scale worker=3
x-foreshock: &foreshock
  build: .
  env_file: .env
  restart: unless-stopped
  stop_grace_period: 30s
  cap_drop: [ALL]
  depends_on:
    postgres:
      condition: service_healthy

x-database: &database # Without TLS, since it never leaves the network that these containers share.
  DATABASE_URL: postgres://foreshock:${POSTGRES_PASSWORD:?add it to .env}@postgres/foreshock?sslmode=disable

services:
  web:
    <<: *foreshock
    environment:
      <<: *database
      ROLE: web
    # For a reverse proxy on this machine, which adds HTTPS.
    ports: ["127.0.0.1:3000:3000"]

  worker:
    <<: *foreshock
    environment:
      <<: *database
      ROLE: worker
    volumes: ["repositories:/data"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: foreshock
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?add it to .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=foreshock]
      interval: 5s

volumes:
  database:
  repositories:
