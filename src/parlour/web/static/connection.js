// The tab's one WebSocket, which comes back by itself when it is lost.

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
const REPLY_MS = 4000;
/** From here up, a close code is the server's last word, and trying again would not help. */
const REFUSED = 4000;

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #delay = FIRST_RETRY_MS;
  #timer = 0;
  #serial = 0;
  /** The address on show, which is opened again after a break. */
  address = "";

  /**
   * @param {(message: any) => void} hear
   * @param {(connected: boolean) => void} changed
   */
  constructor(hear, changed) {
    this.hear = hear;
    this.changed = changed;
    document.addEventListener("visibilitychange", () => this.#check());
    window.addEventListener("online", () => this.#check());
  }

  /** @param {string} address */
  open(address) {
    this.address = address;
    const state = this.#socket?.readyState;
    if (state === WebSocket.OPEN) {
      this.#serial += 1;
      this.send({ open: address });
    } else if (state !== WebSocket.CONNECTING) this.#connect();
  }

  /**
   * Nothing is queued while the server is away, since the page may have changed meanwhile.
   * @param {object} message
   */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** After sleep a socket may look open and be dead, so ask for a reply. */
  #check() {
    if (!this.#socket) return;
    const watching = document.visibilityState === "visible";
    this.send({ watching });
    if (watching) this.#connectIn(this.#socket?.readyState === WebSocket.OPEN ? REPLY_MS : 0);
  }

  /** @param {number} ms */
  #connectIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#connect(), ms);
  }

  #connect() {
    this.#drop();
    const url = new URL("socket", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.#socket = socket;
    this.#serial = 0;
    socket.onopen = () => {
      this.send({ watching: document.visibilityState === "visible" });
      this.open(this.address);
    };
    socket.onmessage = (event) => {
      clearTimeout(this.#timer);
      this.#delay = FIRST_RETRY_MS;
      this.changed(true);
      const message = JSON.parse(event.data);
      if (message.notice || (message.serial ?? this.#serial) === this.#serial) this.hear(message);
    };
    socket.onclose = (event) => {
      if (event.code >= REFUSED) return;
      this.changed(false);
      this.#connectIn(this.#delay * (1 + Math.random() / 2));
      this.#delay = Math.min(this.#delay * 2, LAST_RETRY_MS);
    };
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }
}
