// A certified OpenID Connect provider, with one client and a form that signs anyone in.
// Usage: node provider.js ISSUER REDIRECT_URI

import { createServer } from "node:http";
import Provider from "oidc-provider";

const [issuer, redirect] = process.argv.slice(2);
const provider = new Provider(issuer, {
  clients: [{ client_id: "deedcheck", client_secret: "secret", redirect_uris: [redirect] }],
  pkce: { required: () => true },
  features: { devInteractions: { enabled: false } },
  findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub }) }),
});
const protocol = provider.callback();
const form = '<!doctype html><link rel="icon" href="data:,"><form><input name="login"><button type="submit">OK</button>';

createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, issuer);
  if (!pathname.startsWith("/interaction/")) return protocol(request, response);
  const accountId = searchParams.get("login");
  if (accountId === null) return response.setHeader("Content-Type", "text/html").end(form);
  if (!accountId) return provider.interactionFinished(request, response, { error: "access_denied" });
  const grant = new provider.Grant({ accountId, clientId: "deedcheck" });
  grant.addOIDCScope("openid");
  const result = { login: { accountId }, consent: { grantId: await grant.save() } };
  return provider.interactionFinished(request, response, result);
}).listen(new URL(issuer).port, "127.0.0.1", () => process.stdout.write("listening\n"));
