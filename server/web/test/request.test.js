import { refusal, server } from "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";

const { call } = await import("../static/js/request.js");

test("a delete whose answer was lost has worked when it is tried again", async () => {
  server.answer = () => Promise.reject(new TypeError("network"));
  await assert.rejects(call("DELETE", "/thing"), { code: "OFFLINE", passing: true });
  server.answer = () => refusal(404, "SHARE_NOT_FOUND");
  assert.equal(await call("DELETE", "/thing"), undefined);
  await assert.rejects(call("GET", "/thing"), { code: "SHARE_NOT_FOUND", passing: false });
});

test("a delete has not worked for a proxy's 404, or a browser that is signed out", async () => {
  server.answer = () => new Response("no such route", { status: 404 });
  await assert.rejects(call("DELETE", "/thing"), { code: "OFFLINE" });
  server.answer = () => refusal(401, "SIGNED_OUT");
  await assert.rejects(call("DELETE", "/thing"), { code: "SIGNED_OUT" });
});
