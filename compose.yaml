# PostgreSQL, a web process and two workers. Not yet run on a container engine: see docs/running.md.
x-studio: &studio
  build: .
  init: true
  restart: unless-stopped
  # Open provider calls are paid for, and finish first.
  stop_grace_period: 10m
  env_file: .env
  environment:
    DATABASE_URL: postgresql://studio:${POSTGRES_PASSWORD}@database/studio
    FLOW_STUDIO_DATA_DIR: /data
    FLOW_STUDIO_URL: ${FLOW_STUDIO_URL:-http://127.0.0.1:3000}
  # The secret and the pictures, unless .env sets AUTH_SECRET and S3_BUCKET.
  volumes:
    - studio:/data
  depends_on:
    database:
      condition: service_healthy

services:
  web:
    <<: *studio
    command: start --host 0.0.0.0 --port 3000 --no-worker
    ports:
      - 127.0.0.1:3000:3000
    healthcheck:
      test:
        - CMD
        - node
        - -e
        - fetch('http://127.0.0.1:3000/api/health').then(({ ok }) => process.exit(Number(!ok)))
      start_period: 1m

  worker:
    <<: *studio
    command: worker
    deploy:
      replicas: 2

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: studio
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env, in letters and digits}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U studio
      interval: 5s

volumes:
  studio:
  database:
