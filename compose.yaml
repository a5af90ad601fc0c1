# A server, two workers and PostgreSQL. Not tested: no Docker was at hand when this was written.
# Put FACTAUDIT_TOKEN, POSTGRES_PASSWORD (letters and digits) and any API keys in .env, then: docker compose up

x-factaudit: &factaudit
  build: .
  env_file: .env
  environment:
    FACTAUDIT_DATABASE_URL: postgresql://factaudit:${POSTGRES_PASSWORD:?set it in .env}@database/factaudit
    FACTAUDIT_TOKEN: ${FACTAUDIT_TOKEN:?set it in .env}
  volumes:
    - data:/data
    - models:/models
  depends_on:
    database:
      condition: service_healthy
  restart: unless-stopped
  stop_grace_period: 20s

services:
  server:
    <<: *factaudit
    command: serve --host 0.0.0.0 --port 8000 --no-worker
    ports:
      - 127.0.0.1:8000:8000

  worker:
    <<: *factaudit
    command: worker
    deploy:
      replicas: 2

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: factaudit
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username factaudit
      interval: 5s
    restart: unless-stopped

volumes:
  data:
  models:
  database:
