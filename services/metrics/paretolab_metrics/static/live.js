// Keeps a campaign's page up to date: a cheap request asks for its revision, and only a new one fetches the page.
"use strict";

const POLL_MS = 2000;
// Fitting a model takes a worker's time from the robots.
const MODEL_MS = 30000;
const summary = () => document.querySelector("#summary").dataset;
let refreshing = false;
let fitted = { revision: null, at: -Infinity };

async function fetchPage(path) {
  const response = await fetch(path);
  return [response, new DOMParser().parseFromString(await response.text(), "text/html")];
}

async function refresh() {
  const [response, page] = await fetchPage(location.pathname);
  if (!response.ok) throw new Error(page.querySelector("#problem")?.textContent ?? response.statusText);
  // The plots move into the new page, so that a zoom and a chosen recipe outlast the update.
  const chosen = document.querySelector(".recipe[data-experiment]");
  const [chosenIn, number] = [chosen?.closest("figure").dataset.name, chosen?.dataset.experiment];
  const plots = new Map([...document.querySelectorAll("figure")].map((one) => [one.dataset.name, one.querySelector(".plot")]));
  for (const part of page.querySelectorAll("[data-live]")) document.getElementById(part.id).replaceWith(part);
  for (const figure of document.querySelectorAll("figure")) {
    if (plots.has(figure.dataset.name)) figure.querySelector(".plot").replaceWith(plots.get(figure.dataset.name));
    if (figure.dataset.name === chosenIn) showRecipe(figure, number);
  }
  await drawFigures();
}

async function refit() {
  const model = document.querySelector("#model");
  model.hidden = !document.querySelector("figure");
  if (model.hidden || fitted.revision === summary().revision || performance.now() < fitted.at + MODEL_MS) return;
  const { revision } = summary();
  fitted.at = performance.now();
  const [response, page] = await fetchPage(`${location.pathname}/model`);
  if (response.status < 500) fitted.revision = revision;
  const problem = page.querySelector("#problem")?.textContent ?? response.statusText;
  model.lastElementChild.replaceWith(page.querySelector("#learned") ?? element("p", problem, "hint"));
}

async function poll() {
  if (refreshing || document.hidden) return;
  refreshing = true;
  const offline = document.querySelector("#offline");
  try {
    if (String((await send("GET", summary().api)).revision) !== summary().revision) await refresh();
    offline.textContent = "";
    refit().catch(() => {});
  } catch (error) {
    offline.textContent = `This page may be out of date. ${error.message}`;
  }
  refreshing = false;
}

async function keepPolling() {
  const start = performance.now();
  await poll();
  // The slower the page is to make, the less often it is asked for.
  setTimeout(keepPolling, Math.max(POLL_MS, 4 * (performance.now() - start)));
}

document.addEventListener("acted", poll);
document.addEventListener("DOMContentLoaded", keepPolling);
