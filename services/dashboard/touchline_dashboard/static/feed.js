// The connection to the dashboard. The next update is asked for only once the last is on the screen.

const RETRY_MS = 1000;
const SILENCE_MS = 10000;

export class Feed {
  #socket;
  #timer;

  constructor(onUpdate, onLoss) {
    this.onUpdate = onUpdate;
    this.onLoss = onLoss;
  }

  /** Follow one match, or with null whichever is going on. */
  follow(match) {
    this.#hangUp();
    const url = new URL("feed", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    if (match) url.searchParams.set("match", match);
    const socket = (this.#socket = new WebSocket(url));
    const lose = () => {
      this.#hangUp();
      this.#timer = setTimeout(() => this.follow(match), RETRY_MS);
      this.onLoss();
    };
    const ask = () => {
      if (socket !== this.#socket) return;
      socket.send("next");
      this.#timer = setTimeout(lose, SILENCE_MS);
    };
    socket.onopen = ask;
    socket.onclose = lose;
    socket.onmessage = ({ data }) => {
      clearTimeout(this.#timer);
      // A hidden tab gets no animation frames, so it asks for nothing and costs nothing.
      requestAnimationFrame(ask);
      this.onUpdate(JSON.parse(data));
    };
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }
}
