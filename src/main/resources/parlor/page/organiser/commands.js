import { messageOf, post } from "../lib/api.js";

/** What an organiser tells the tournament that a TournamentFollower follows. */
export class OrganiserCommands {
  fault = "";
  #faultContext = "";
  #follower;

  /** @param {import("../tournament/follower.js").TournamentFollower} follower */
  constructor(follower) {
    this.#follower = follower;
  }

  /**
   * @param {string} verb
   * @param {object} body
   */
  async request(verb, body) {
    const { path, token, refresh } = this.#follower;
    await post(`${path}/${verb}`, body, token);
    await refresh();
  }

  /**
   * As `request`, but a failure goes to the organiser's panel.
   * @param {string} verb
   * @param {object} [body]
   */
  async send(verb, body = {}) {
    this.fault = "";
    await this.request(verb, body).catch((failure) => {
      this.fault = messageOf(failure);
      return this.#follower.refresh();
    });
  }

  /** Why a command failed is shown only for as long as its cause may hold. */
  dropPastFault() {
    const { tournament, fault } = this.#follower;
    const faultContext = [tournament?.state, tournament?.entrants, fault].join();
    if (faultContext !== this.#faultContext) {
      this.#faultContext = faultContext;
      this.fault = "";
    }
  }
}
