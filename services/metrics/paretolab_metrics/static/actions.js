// What the dashboard's forms do. Each names its action, and has an <output> for the answer.
"use strict";

// A proxy may serve the dashboard under a prefix.
const ROOT = new URL("../..", document.currentScript.src).href;
const WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

async function send(method, path, body, type = "application/json") {
  const options = { method, body: body instanceof Blob ? body : JSON.stringify(body), headers: { "Content-Type": type } };
  const response = await fetch(path, options).catch(() => {
    throw new Error("The server does not answer. It is safe to try again.");
  });
  const reply = await response.json().catch(() => ({ detail: `The server answered ${response.status}.` }));
  if (!response.ok) throw new Error(reply.errors?.length > 1 ? faults(reply.errors).join("\n") : reply.detail);
  return reply;
}

const faults = (listed) => listed.map((one) => [one.row && `row ${one.row}`, one.field, one.detail].filter(Boolean).join(": "));
const valueOf = (input) => (input.type === "number" ? input.valueAsNumber : input.value);
const filled = (root) => [...root.querySelectorAll("[name]")].filter((one) => one.value && !one.closest("[hidden]"));
const fields = (root) => Object.fromEntries(filled(root).map((one) => [one.name, valueOf(one)]));
const group = (inputs, prefix) =>
  Object.fromEntries(inputs.filter((one) => one.name.startsWith(prefix)).map((one) => [one.name.slice(prefix.length), valueOf(one)]));
const pieces = (text, separator) => text.split(separator).map((piece) => piece.trim()).filter(Boolean);

const actions = {
  async create(form) {
    const spec = { ...fields(form.querySelector("#basics")), constraints: pieces(form.constraints.value, "\n") };
    for (const row of form.querySelectorAll("[data-part]")) {
      const part = fields(row);
      part.name = part.name.trim();
      // What is not a number goes as text, for the server to name it.
      if (part.values) part.values = pieces(part.values, ";").map((one) => (part.type === "discrete" && isFinite(one) ? +one : one));
      (spec[row.dataset.part] ??= []).push(part);
    }
    location = `${ROOT}dashboard/campaigns/${(await send("POST", `${ROOT}dashboard/api/campaigns`, spec)).id}`;
  },

  async suggest(form, output) {
    const ask = { count: form.count.valueAsNumber, fixed: group(filled(form), "fixed.") };
    // The key outlives a lost reply and a reload, so that trying again gives the same batch and not a second one.
    const slot = form.dataset.api + JSON.stringify(ask);
    sessionStorage[slot] ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
    output.textContent = "Choosing experiments…";
    let batch = await send("POST", `${form.dataset.api}/suggest`, { ...ask, key: sessionStorage[slot] });
    const path = `${form.dataset.api}/suggestions/${batch.id}`;
    while (batch.status === "waiting") {
      output.textContent = ["Still choosing experiments…", ...batch.notices].join("\n");
      batch = await send("GET", `${path}?wait=25`);
    }
    sessionStorage.removeItem(slot);
    Object.assign(document.createElement("a"), { href: `${path}?format=csv`, download: "" }).click();
    return [`Experiments in the worklist: ${batch.experiments.length}. They are pending until you upload them.`, ...batch.notices];
  },

  async upload(form) {
    const { file: _, on_error, ...options } = fields(form);
    const [file] = form.file.files;
    const query = new URLSearchParams(form.on_error.checked ? { on_error, ...options } : options);
    // A browser cannot read a file that was saved again after it was chosen, so it is chosen anew each time.
    const receipt = await send("POST", `${form.dataset.api}/results?${query}`, file, /\.xls[xm]$/i.test(file.name) ? WORKBOOK : "text/csv")
      .finally(() => (form.file.value = ""));
    const known = receipt.results.filter((row) => row.action === "unchanged").length;
    const told = `Results stored: ${receipt.results.length - known}.${known ? ` Rows with nothing new: ${known}.` : ""}`;
    return [told, ...receipt.notices, ...faults(receipt.skipped).map((fault) => `Skipped ${fault}`)];
  },

  async cancel(form) {
    if (confirm("Cancel the pending experiments of this request?")) await send("DELETE", form.dataset.api);
  },

  async correct(form) {
    const { status, reason } = fields(form);
    // An emptied box goes as null, which withdraws the reading.
    const outcomes = group([...form.querySelectorAll("input")].filter((one) => one.value !== one.defaultValue), "outcomes.");
    await send("PATCH", form.dataset.api, { status, reason, outcomes, confirm: form.confirm?.checked });
    location = location.pathname;
  },

  async compare(form) {
    const runs = [...form.querySelectorAll(":checked")].map((box) => ({ campaign: box.value }));
    if (!runs.length) throw new Error("First tick the campaigns to compare.");
    // Asked for once here, so that a refusal is shown in place.
    await send("POST", `${ROOT}reports/runs`, { runs });
    form.submit();
  },
};

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.action) return;
  event.preventDefault();
  const output = form.querySelector("output");
  submitter.disabled = true;
  output.className = "";
  try {
    output.textContent = (await actions[form.dataset.action](form, output))?.join("\n");
  } catch (error) {
    output.className = "bad";
    output.textContent = error.message;
  }
  submitter.disabled = false;
  document.dispatchEvent(new Event("acted"));
});

function addRow(section) {
  section.querySelector("[data-add]").before(section.querySelector("template").content.cloneNode(true));
}

document.addEventListener("DOMContentLoaded", () => {
  for (const section of document.querySelectorAll("[data-rows]")) {
    for (let row = 0; row < section.dataset.rows; row++) addRow(section);
  }
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-add]")) addRow(target.closest("section"));
  if (target.matches("[data-remove]")) target.closest("[data-part]").remove();
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-part] select")) return;
  for (const one of target.closest("[data-part]").querySelectorAll("[data-for]")) {
    one.hidden = !one.dataset.for.split(" ").includes(target.value);
  }
});
