import { refusal, server, success } from "./browser.js";
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

const { Answering } = await import("../static/js/ask/state.js");
const { forgetOldDrafts, moveDraft } = await import("../static/js/ask/draft.js");

const sums = { "3억 5천만": 350_000_000, "1억": 100_000_000, "9억": 900_000_000 };
const mortgage = (entry, amount) => ({ entry, amount, kind: "mortgage", holder: "가상은행", evidence: [] });

function answering(givenOptions = {}, { jobId = "job", uniqueNumber = "1", ...more } = {}) {
  const readings = [{ property: { uniqueNumber }, entries: [], rights: [{}] }];
  const debts = [mortgage("을구 1", 200_000_000), mortgage("을구 2", 200_000_000)];
  const raised = { debts, struck: [], setAside: [], officialPriceOver: null, ...more };
  return new Answering({ jobId, uniqueNumber, readings, givenOptions: { asOf: "2026-09-14", ...givenOptions } }, raised);
}

beforeEach(() => {
  forgetOldDrafts(-1);
  server.answer = ({ searchParams }) => {
    const won = sums[searchParams.get("text")];
    return won ? success({ won }) : refusal(400, "AMOUNT_AMBIGUOUS");
  };
});

test("what was left in any field is judged, even after a reload", async () => {
  const before = answering({ deposit: 100_000_000, officialPrice: 500_000_000 });
  before.type("deposit", "3억 5천만");
  before.type("price", "9억");
  before.type("officialPrice", " ");
  before.type("landlordName", " 김가상 ");
  const state = answering({ deposit: 100_000_000, officialPrice: 500_000_000 });
  assert.equal(state.isSettled(), false);
  assert.equal(await state.settle(), undefined);
  assert.equal(state.isSettled(), true);
  const { deposit, price, officialPrice, landlordName } = state.options();
  assert.deepEqual([deposit, price, officialPrice, landlordName], ["350000000원", "900000000원", null, "김가상"]);
});

test("a field that cannot be read is put again, and the old answer never stands in for it", async () => {
  const state = answering({ deposit: 100_000_000 });
  state.type("deposit", "2억5");
  assert.deepEqual(await state.settle(), { name: "deposit", refusal: "AMOUNT_AMBIGUOUS" });
  assert.equal(state.isSettled(), false);
  state.answer("deposit", "");
  assert.equal(state.isSettled(), true);
  assert.equal(state.options().deposit, null);
});

test("nothing typed is lost while the server is out of reach", async () => {
  const state = answering();
  state.type("deposit", "1억");
  server.answer = () => Promise.reject(new TypeError("network"));
  await assert.rejects(state.settle(), { passing: true });
  assert.equal(answering().draft.typed.deposit, "1억");
});

test("a typed day is held to its question's limits", async () => {
  const living = answering({ stage: "living" });
  living.type("moveInDate", "2026-09-15");
  assert.deepEqual(await living.settle(), { name: "moveInDate", refusal: "The day cannot be after Sep 14, 2026." });
  const signed = answering({ stage: "before_balance" }, { jobId: "other" });
  signed.type("plannedMoveIn", "2026-09-13");
  assert.match((await signed.settle()).refusal, /cannot be before Sep 14/);
});

test("text typed for a question that no longer applies is not judged", () => {
  const state = answering({ stage: "living" });
  state.type("raises", "2억5");
  state.answer("stage", "before_contract");
  assert.equal(state.isSettled(), true);
  assert.equal(state.options().raises, null);
});

test("a stamp of the day of moving in is asked again when that day is corrected", async () => {
  const given = { stage: "living", moveInDate: "2024-03-04", fixedDate: "2024-03-04" };
  const state = answering(given);
  state.skipTheRest();
  state.answer("moveInDate", "2024-03-04");
  assert.equal(state.next(), undefined);
  state.answer("moveInDate", "2024-04-03");
  assert.deepEqual([state.next(), state.options().fixedDate], ["fixedDate", null]);

  const typing = answering(given, { jobId: "typing" });
  typing.type("moveInDate", "2024-04-03");
  assert.deepEqual(await typing.settle(), { name: "fixedDate" });

  const earlier = answering({ ...given, fixedDate: "2024-02-01" }, { jobId: "earlier" });
  earlier.answer("moveInDate", "2024-04-03");
  assert.equal(earlier.options().fixedDate, "2024-02-01");
});

test("a raise is less than the deposit, whichever was answered last", async () => {
  const state = answering({ stage: "living", deposit: 300_000_000, raises: [{ amount: 100_000_000 }] });
  assert.equal(state.isSettled(), true);
  state.answer("deposit", "100000000");
  const { name, refusal: said } = await state.settle();
  assert.equal(name, "raises");
  assert.match(said, /whole deposit is ₩100,000,000/);
});

test("a cut is to less than the sum, unless the copy shows it made", async () => {
  const state = answering();
  state.answer("promise 을구 1", "reduce");
  for (const [sum, settled] of [["300000000", false], ["200000000", false], ["199999999", true]]) {
    state.answer("reduceTo 을구 1", sum);
    assert.equal(state.isSettled(), settled, sum);
  }
  const kept = answering({ conditions: [{ entry: "을구 1", reduceTo: 200_000_000 }] }, { jobId: "kept" });
  assert.equal(await kept.settle(), undefined);
});

test("questions about two entries of one sum do not look the same", () => {
  const subjects = answering().questions().flatMap(({ subject }) => subject ?? []);
  assert.deepEqual(subjects, [
    "Mortgage (근저당권), 을구 1 · ₩200,000,000 (1\u00a0of\u00a02)",
    "Mortgage (근저당권), 을구 2 · ₩200,000,000 (2\u00a0of\u00a02)",
  ]);
});

test("answers follow the files to a new job, which says why it asks for a ledger again", () => {
  const state = answering({}, { ledger: true });
  state.answer("deposit", "100000000");
  state.skipTheRest();
  state.askAgain("ledger");
  moveDraft("job", "next");
  const next = answering({}, { jobId: "next", ledger: true, setAside: [{ reading: 1, why: "unit" }] });
  assert.deepEqual([next.next(), next.options().deposit], ["ledger", "100000000원"]);
  assert.match(next.find("ledger").warning, /another unit/);
  assert.equal(answering({}, { jobId: "next", uniqueNumber: "2" }).options().deposit, null, "but not to another home");
});

test("what the contract gives is not asked, and never replaces what the tenant said", () => {
  const agreed = { deposit: 300_000_000, landlordName: "김가상", conditions: [{ entry: "을구 1" }] };
  const state = answering({ stage: "before_contract" }, { agreed });
  const open = state.mainPath().filter(({ name }) => !state.draft.asked.includes(name));
  assert.deepEqual(open.map(({ name }) => name), ["stage", "price", "promise 을구 2", "tenantKind"]);
  assert.equal(state.options().deposit, "300000000원");
  assert.equal(answering({ deposit: 100_000_000 }, { jobId: "other", agreed }).options().deposit, "100000000원");
});
