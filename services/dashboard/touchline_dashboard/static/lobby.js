// What is going on, the choice of match, and each service's health.

import { empty, html } from "./dom.js";
import { badge, fixture } from "./words.js";

/** A name for the stylesheet, and a sentence for the reader. */
export function state(connected, lobby, match, paused) {
  const say = (name, title, text) => [name, [html("strong", {}, title), ` ${text}`]];
  if (!connected) {
    return match?.state === "finished"
      ? say("disconnected", "Finished.", "The dashboard has stopped; this is its last picture of the match.")
      : say("disconnected", "Disconnected.", "The dashboard does not answer. Trying again…");
  }
  if (!lobby.broker) return say("no-broker", "No broker.", "Reconnecting; the page carries on when it is back.");
  if (!match) {
    return lobby.services.some(({ service, state }) => service === "observer" && state === "up")
      ? say("starting", "No match yet.", "The observer is up, and is waiting for one.")
      : say("empty", "No match yet.", "No observer is on this broker.");
  }
  if (paused) return say("paused", "Paused.", "Only this page: the match goes on.");
  if (match.state === "finished") return say("finished", "Finished.", "These are the final figures and advice.");
  if (match.state === "waiting") return say("waiting", "Waiting for kick-off.", "Advice can already be sent.");
  if (lobby.silent) return say("silent", "No frames.", "The server or the observer has gone quiet.");
  if (match.source === "log") return say("live", "Replay.", "Nobody in a log hears advice: this is what would be said.");
  return say("live", "Live.", match.drill ? "The coach learns from each pass." : "The coach is on the touchline.");
}

export const matchOptions = (matches) =>
  matches.map((match) => {
    const started = new Date(1000 * match.started_at).toLocaleTimeString("en-GB");
    return html("option", { value: match.name }, `${fixture(match)} · ${started} · ${match.state}`);
  });

const TONES = { up: "good", down: "bad", standby: "plain", absent: "plain" };

export function services(lobby, connected, match) {
  if (!connected || !lobby.broker) return empty("Not known until the connection is back.");
  // After the final whistle it is no fault to have stopped.
  const tones = match?.state === "finished" ? { ...TONES, down: "plain" } : TONES;
  const row = ({ service, instance, state, problem }) =>
    html(
      "li",
      { title: instance, class: problem ? "troubled" : null },
      html("span", {}, service),
      problem && state !== "down" ? badge("bad", "in trouble") : badge(tones[state], state),
      problem ? html("small", {}, problem) : null,
    );
  return html("ul", { class: "services" }, lobby.services.map(row));
}
