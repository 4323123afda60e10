# Needs DOMAIN and POSTGRES_PASSWORD in a file .env beside this one. See docs/server.md.
name: custode

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

services:
  custode: &custode
    <<: *service
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      CUSTODE_BASE_URL: https://${DOMAIN:?set DOMAIN in deploy/.env}
      CUSTODE_DATABASE_URL: postgresql://custode@postgres/custode
      CUSTODE_TIME_ZONE: ${TIME_ZONE:-Europe/Rome}
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in deploy/.env}
      # Docker picks Caddy's address from these ranges, and no other client can reach this container.
      CUSTODE_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - media:/var/lib/custode
      - backups:/var/backups/custode
      # Not in memory: an export passes through here, and can be as large as the archive.
      - /tmp
    networks: [web, database]
    depends_on:
      postgres:
        condition: service_healthy
    init: true
    read_only: true
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    stop_grace_period: 30s

  # The server does jobs too. For more: docker compose up --detach --scale worker=2
  worker:
    <<: *custode
    command: [custode, jobs, work]
    scale: 0
    networks: [database]
    healthcheck:
      disable: true

  postgres:
    <<: *service
    image: postgres:17
    # A failed statement, or the row that it was storing, would put people's words in the log.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse, -c, shared_buffers=512MB]
    environment:
      POSTGRES_USER: custode
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in deploy/.env}
    volumes:
      - database:/var/lib/postgresql/data
    networks: [database]
    shm_size: 256mb
    healthcheck:
      # Over TCP, on which the image's first, temporary server does not listen.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, custode]
      interval: 5s
      start_period: 1m

  caddy:
    <<: *service
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN:?set DOMAIN in deploy/.env}
      UPSTREAMS: custode:8000
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [web, outside]

networks:
  outside:
  web:
    internal: true
  database:
    internal: true

volumes:
  media:
  backups:
  database:
  certificates:
