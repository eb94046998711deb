# Two workers on Redis and PostgreSQL. docs/hosting.md has the steps.
name: blackjack

services:
  site:
    build: .
    command: [serve, --host, 0.0.0.0, --workers, "2"]
    init: true
    restart: unless-stopped
    stop_grace_period: 25s
    ports: ["127.0.0.1:8000:8000"]
    volumes: [site:/data]
    environment:
      REDIS_URL: redis://redis:6379/0
      DATABASE_URL: postgres://blackjack:${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}@postgres/blackjack
      BLACKJACK_PUBLIC_URL: ${BLACKJACK_PUBLIC_URL:-}
      BLACKJACK_METRICS_TOKEN: ${BLACKJACK_METRICS_TOKEN:-}
      # The port is published on loopback only, so whoever connects is a proxy on the host, seen as
      # Docker's gateway. Narrow this if you publish it more widely.
      BLACKJACK_TRUSTED_PROXIES: 172.16.0.0/12,192.168.0.0/16
    depends_on:
      redis: { condition: service_healthy }
      postgres: { condition: service_healthy }

  redis:
    image: redis:7-alpine
    entrypoint: [sh, /repair_redis.sh, redis-check-aof, /data, docker-entrypoint.sh]
    command: >-
      redis-server --appendonly yes --appendfsync always --aof-load-truncated no
      --latency-monitor-threshold 50 --save ""
    restart: unless-stopped
    volumes: [redis:/data, ./blackjack_site/launcher/repair_redis.sh:/repair_redis.sh:ro]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s

  postgres:
    # No newer than the image's pg_dump, which is Debian 13's.
    image: postgres:17-alpine
    restart: unless-stopped
    volumes: [postgres:/var/lib/postgresql/data]
    environment:
      POSTGRES_USER: blackjack
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, blackjack]
      interval: 5s
      start_period: 30s

volumes:
  site:
  redis:
  postgres:
