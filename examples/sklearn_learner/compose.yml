# docker compose -f docker-compose.yml -f examples/sklearn_learner/compose.yml up -d --build learner
services:
  learner:
    image: touchline-sklearn-learner
    build: examples/sklearn_learner
    command: []
    healthcheck: {disable: true}
