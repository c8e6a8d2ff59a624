#!/bin/sh
# Starts Mosquitto for compose. Whoever can publish to it can instruct the team, so beyond loopback it needs a password.
set -eu
umask 077

cat >/tmp/mosquitto.conf <<CONF
listener 1883
set_tcp_nodelay true
max_packet_size 4000000
max_queued_bytes 50000000
log_type error
log_type warning
CONF

if [ -n "$TOUCHLINE_BROKER_PASSWORD" ]; then
  mosquitto_passwd -b -c /tmp/passwords touchline "$TOUCHLINE_BROKER_PASSWORD"
  echo "password_file /tmp/passwords" >>/tmp/mosquitto.conf
elif [ "$BROKER_ADDRESS" = 127.0.0.1 ]; then
  echo "allow_anonymous true" >>/tmp/mosquitto.conf
else
  echo "The broker is to be published on $BROKER_ADDRESS, so set TOUCHLINE_BROKER_PASSWORD in .env." >&2
  exit 1
fi

exec /usr/sbin/mosquitto -c /tmp/mosquitto.conf
