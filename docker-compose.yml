# deedcheck on PostgreSQL and a Temporal server. docs/deployment.md explains it.
#
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" > .env
#   docker compose up --build --detach --wait --scale worker=4
name: deedcheck

x-password: &password ${POSTGRES_PASSWORD:?set it in .env, in letters and digits}

# Gateways and workers must agree on these. One with no value is taken from .env, if it is there.
x-settings: &settings
  DEEDCHECK_DATABASE_URL: postgres://deedcheck@postgres/deedcheck?sslmode=disable
  PGPASSWORD: *password
  DEEDCHECK_TEMPORAL_ADDRESS: temporal:7233
  DEEDCHECK_TEMPORAL_NAMESPACE: deedcheck
  DEEDCHECK_LOG_FORMAT: json
  DEEDCHECK_LOG_LEVEL: info
  DEEDCHECK_LLM_PROVIDER:
  DEEDCHECK_LLM_BASE_URL:
  DEEDCHECK_LLM_MODEL:
  DEEDCHECK_LLM_API_KEY:
  DEEDCHECK_WEBHOOK_URL:
  DEEDCHECK_WEBHOOK_SECRET:
  DEEDCHECK_APPROVAL_TIMEOUT:
  DEEDCHECK_FILE_RETENTION:
  DEEDCHECK_REPORT_RETENTION:
  DEEDCHECK_LEASE_RETENTION:
  DEEDCHECK_AUDIT_RETENTION:
  DEEDCHECK_PUBLIC_URL:
  DEEDCHECK_REMINDER_HOURS:
  DEEDCHECK_SMTP_URL:
  DEEDCHECK_MAIL_FROM:
  DEEDCHECK_PUSH_SERVICES:

x-deedcheck: &deedcheck
  build: .
  restart: unless-stopped
  # Longer than --drain, so that a model call that is paid for can finish.
  stop_grace_period: 45s
  cap_drop: [ALL]
  volumes:
    - pdfium-cache:/cache
  depends_on:
    postgres: { condition: service_healthy }
    temporal-namespace: { condition: service_completed_successfully }
  healthcheck:
    test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8080/readyz"]
    interval: 10s
    timeout: 5s
    start_period: 30s

services:
  gateway:
    <<: *deedcheck
    command: [serve, --no-worker]
    environment:
      <<: *settings
      # For a Prometheus on this network. It is not published.
      DEEDCHECK_METRICS_LISTEN: 0.0.0.0:9090
      DEEDCHECK_REQUIRE_API_KEY:
      DEEDCHECK_DAILY_QUOTA:
      DEEDCHECK_RATE_LIMIT:
      DEEDCHECK_MAX_STREAMS:
      DEEDCHECK_MAX_OPEN_JOBS:
      DEEDCHECK_MAX_STORED_MB:
      DEEDCHECK_TRUSTED_PROXIES:
      DEEDCHECK_ALLOWED_ORIGINS:
      DEEDCHECK_OIDC_ISSUER:
      DEEDCHECK_OIDC_CLIENT_ID:
      DEEDCHECK_OIDC_CLIENT_SECRET:
      DEEDCHECK_OIDC_NAME:
      DEEDCHECK_KAKAO_ADMIN_KEY:
    ports:
      # For a proxy on this host, which adds TLS.
      - 127.0.0.1:8080:8080

  worker:
    <<: *deedcheck
    command: [worker]
    environment:
      <<: *settings
      DEEDCHECK_METRICS_LISTEN: 0.0.0.0:8080
      DEEDCHECK_LLM_CONCURRENCY:
      DEEDCHECK_LLM_RATE:
      DEEDCHECK_OCR_CONCURRENCY:
      DEEDCHECK_PUBLIC_DATA_KEY:
      DEEDCHECK_PUBLIC_DATA_DAILY_QUOTA:
      DEEDCHECK_VWORLD_KEY:
      DEEDCHECK_VWORLD_DOMAIN:
    deploy:
      replicas: 2

  postgres:
    image: postgres:17.11-alpine
    restart: unless-stopped
    # Temporal may open 120 connections, and each gateway or worker 11.
    command: [postgres, -c, max_connections=300]
    shm_size: 256m
    environment:
      POSTGRES_USER: deedcheck
      POSTGRES_DB: deedcheck
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that the image runs while it initialises listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=deedcheck]
      interval: 5s
      start_period: 60s

  temporal-schema:
    image: temporalio/admin-tools:1.32.1
    command: [sh, /scripts/temporal-schema.sh]
    environment:
      SQL_PLUGIN: postgres12_pgx
      SQL_HOST: postgres
      SQL_PORT: 5432
      SQL_USER: deedcheck
      SQL_PASSWORD: *password
    volumes:
      - ./scripts:/scripts:ro
    depends_on:
      postgres: { condition: service_healthy }

  temporal:
    image: temporalio/server:1.32.1
    restart: unless-stopped
    environment:
      DB: postgres12_pgx
      POSTGRES_SEEDS: postgres
      DB_PORT: 5432
      POSTGRES_USER: deedcheck
      POSTGRES_PWD: *password
      BIND_ON_IP: 0.0.0.0
      LOG_LEVEL: warn
      DYNAMIC_CONFIG_FILE_PATH: /scripts/temporal-settings.yaml
    volumes:
      - ./scripts:/scripts:ro
    ports:
      # For the temporal command. It has no authentication.
      - 127.0.0.1:7233:7233
    depends_on:
      temporal-schema: { condition: service_completed_successfully }
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "7233"]
      interval: 5s
      start_period: 60s

  temporal-namespace:
    image: temporalio/admin-tools:1.32.1
    command: [sh, /scripts/temporal-namespace.sh]
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      TEMPORAL_NAMESPACE: deedcheck
    volumes:
      - ./scripts:/scripts:ro
    depends_on:
      temporal: { condition: service_healthy }

  temporal-ui:
    # It has no authentication, so it runs only when asked: docker compose --profile ui up temporal-ui
    profiles: [ui]
    image: temporalio/ui:2.55.0
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      TEMPORAL_DEFAULT_NAMESPACE: deedcheck
      TEMPORAL_DISABLE_NEWS_FETCH: "true"
      # The page is plain HTTP, on which a browser would drop a Secure cookie.
      TEMPORAL_CSRF_COOKIE_INSECURE: "true"
    ports:
      # Whoever reaches the UI can cancel any job.
      - 127.0.0.1:8233:8080
    depends_on:
      temporal: { condition: service_healthy }
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/healthz"]
      interval: 10s
      start_period: 30s

volumes:
  postgres:
  pdfium-cache:
