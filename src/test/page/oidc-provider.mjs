// An OpenID provider for the tests, on a free loopback port. It prints its issuer, and ends with its
// standard input. POST /scenario sets who signs in and what goes wrong; GET /scenario gives the
// requests to the token endpoint since then.
import { generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import Provider from "oidc-provider";

/**
 * @typedef {object} Scenario
 * @property {string} [redirect] the one redirect URI that is registered
 * @property {{sub: string}} [person] the claims of whoever signs in; with none, the person declines
 * @property {object} [discovery] fields that replace the discovery document's
 * @property {object} [idToken] claims that replace the ID token's
 * @property {object} [userInfo] claims that replace those of UserInfo
 * @property {"other-key" | "none"} [signature]
 * @property {boolean} [down] whether every connection is dropped
 */

/** @type {Scenario} */
let scenario = {};
/** @type {object[]} */
let tokenRequests = [];
const people = new Map();

const newKey = () => generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey;
const key = newKey();
const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");
const issuer = `http://127.0.0.1:${server.address().port}`;

const provider = new Provider(issuer, {
  clients: [{ client_id: "parlor", client_secret: "s3cret +/:%&", redirect_uris: ["http://127.0.0.1/"] }],
  jwks: { keys: [key.export({ format: "jwk" })] },
  cookies: { keys: ["for tests"] },
  claims: { email: ["email", "email_verified"], profile: ["name", "given_name", "family_name"] },
  features: { devInteractions: { enabled: false } },
  pkce: { required: () => true },
  ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
  findAccount: (_context, sub) => ({ accountId: sub, claims: () => people.get(sub) }),
});
// Each server under test has a port of its own.
provider.Client.prototype.redirectUriAllowed = (uri) => uri === scenario.redirect;

/** @param {string} token */
function rewritten(token) {
  const encode = (part) => Buffer.from(JSON.stringify(part)).toString("base64url");
  const [header, claims] = token.split(".", 2).map((part) => JSON.parse(Buffer.from(part, "base64url")));
  const body = encode({ ...claims, ...scenario.idToken });
  if (scenario.signature === "none") return `${encode({ alg: "none" })}.${body}.`;
  const signed = `${encode(header)}.${body}`;
  const signer = scenario.signature === "other-key" ? newKey() : key;
  return `${signed}.${sign("sha256", Buffer.from(signed), signer).toString("base64url")}`;
}

provider.use(async (context, next) => {
  await next();
  const route = context.oidc?.route;
  if (route === "discovery") Object.assign(context.body, scenario.discovery);
  if (route === "userinfo") Object.assign(context.body, scenario.userInfo);
  if (route === "token") {
    tokenRequests.push({ ...context.oidc.body, authorization: context.get("authorization") });
    if (context.body.id_token && (scenario.idToken || scenario.signature)) {
      context.body.id_token = rewritten(context.body.id_token);
    }
  }
});

/** Stands for the person, who types a password and agrees. */
async function interact(request, response) {
  const { person } = scenario;
  if (!person) return provider.interactionFinished(request, response, { error: "access_denied" });
  people.set(person.sub, person);
  const grant = new provider.Grant({ accountId: person.sub, clientId: "parlor" });
  grant.addOIDCScope("openid email profile");
  const result = { login: { accountId: person.sub }, consent: { grantId: await grant.save() } };
  return provider.interactionFinished(request, response, result);
}

const serve = provider.callback();
server.on("request", async (request, response) => {
  if (request.url === "/scenario") {
    if (request.method === "POST") [scenario, tokenRequests] = [await json(request), []];
    response.end(JSON.stringify(tokenRequests));
  } else if (scenario.down) {
    request.socket.destroy();
  } else if (request.url.startsWith("/interaction/")) {
    await interact(request, response);
  } else {
    await serve(request, response);
  }
});

process.stdin.on("end", () => process.exit()).resume();
console.log(issuer);
