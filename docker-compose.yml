# Settings go in .env: see .env.example and docs/deploying.md.
name: touchline

x-environment: &environment
  TOUCHLINE_BROKER: mqtt://touchline@broker
  TOUCHLINE_BROKER_PASSWORD: ${TOUCHLINE_BROKER_PASSWORD:-}
  TOUCHLINE_WAIT: inf
  TOUCHLINE_LOG_FORMAT: json
  TOUCHLINE_HEALTH_FILE: /tmp/healthy
  TOUCHLINE_DATA_DIR: /data

x-confined: &confined
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "3"}

x-service: &service
  <<: *confined
  image: touchline
  build: .
  restart: unless-stopped
  depends_on: [broker]
  env_file: [{path: .env, required: false}]
  environment: *environment
  healthcheck:
    # A service touches the file when its own heartbeat comes back through the broker and it has no problem to report.
    test: find /tmp/healthy -newermt '10 seconds ago' | grep -q .
    interval: 5s
    start_period: 60s

services:
  broker:
    <<: *confined
    image: eclipse-mosquitto:2
    user: mosquitto
    entrypoint: [sh, /touchline/broker.sh]
    restart: unless-stopped
    environment:
      BROKER_ADDRESS: ${BROKER_ADDRESS:-127.0.0.1}
      TOUCHLINE_BROKER_PASSWORD: ${TOUCHLINE_BROKER_PASSWORD:-}
    ports: ["${BROKER_ADDRESS:-127.0.0.1}:${BROKER_PORT:-1883}:1883"]
    volumes: ["./deploy/broker.sh:/touchline/broker.sh:ro"]
    healthcheck:
      test: mosquitto_pub -u touchline -P "$${TOUCHLINE_BROKER_PASSWORD:-none}" -q 1 -t health -n
      interval: 5s

  # rcssserver never seats a second coach, so this holds the seat while the observer is restarted or swapped.
  seat:
    <<: *service
    command: seat --listen 0.0.0.0 --seat-port 6012
    depends_on: []
    environment:
      <<: *environment
      TOUCHLINE_TEAM: ${TOUCHLINE_TEAM:-Touchline}
      TOUCHLINE_HOST: ${TOUCHLINE_HOST:-pitch}
      TOUCHLINE_COACH_PORT: ${TOUCHLINE_COACH_PORT:-6002}
    extra_hosts: ["host.docker.internal:host-gateway"]
    healthcheck:
      test: [CMD, bash, -c, "exec 3<>/dev/udp/127.0.0.1/6012 && echo '(look)' >&3 && read -t 2 -n 1 <&3"]
      interval: 5s
      start_period: 60s

  observer:
    <<: *service
    command: observer --host seat --coach-port 6012
    environment:
      <<: *environment
      TOUCHLINE_TEAM: ${TOUCHLINE_TEAM:-Touchline}
    volumes: ["journal:/data"]

  learner:
    <<: *service
    command: learner
    environment:
      <<: *environment
      TOUCHLINE_POOL: ${TOUCHLINE_POOL:-true}
    volumes: ["learned:/data", "${INPUT_FOLDER:-./deploy/input}:/input:ro"]

  advisor:
    <<: *service
    command: advisor

  evaluator:
    <<: *service
    command: evaluator

  dashboard:
    <<: *service
    command: dashboard --listen 0.0.0.0 --dashboard-port 8000
    ports: ["127.0.0.1:${PAGE_PORT:-8000}:8000"]

  pitch:
    <<: *confined
    profiles: [demo]
    image: touchline
    build: .
    command: pitch --listen 0.0.0.0
    environment:
      TOUCHLINE_REAL_TIME: ${TOUCHLINE_REAL_TIME:-false}

  drill:
    <<: *confined
    profiles: [demo]
    image: touchline
    build: .
    command: drill --host pitch --wait inf --setups ${TOUCHLINE_SETUPS:-10000}

volumes:
  journal:
  learned:
