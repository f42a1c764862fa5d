// Draws each <figure> from the JSON inside it. Users' text only ever goes in through textContent.
"use strict";

const PLOT_OPTIONS = { responsive: true, displayModeBar: false, showTips: false };

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function showRecipe(figure, number) {
  const row = document.querySelector(`.front tr[data-experiment="${Number(number)}"]`);
  if (!row) return;
  const list = document.createElement("dl");
  [...row.closest("table").tHead.rows[0].cells].forEach((header, place) => {
    const value = element("dd", "");
    value.append(...row.cells[place].cloneNode(true).childNodes);
    list.appendChild(element("div", "", header.className)).append(element("dt", header.textContent), value);
  });
  figure.querySelector(".recipe").replaceChildren(list);
  figure.querySelector(".recipe").dataset.experiment = number;
}

async function drawFigures() {
  for (const figure of document.querySelectorAll("figure")) {
    const plot = figure.querySelector(".plot");
    const { data, layout } = JSON.parse(figure.querySelector("script").textContent);
    await Plotly.react(plot, data, layout, PLOT_OPTIONS);
    plot.removeAllListeners("plotly_click");
    plot.on("plotly_click", ({ points }) => showRecipe(plot.closest("figure"), points[0].customdata));
    // A report may hold a hundred figures: the page stays usable while they are drawn.
    await new Promise((resolve) => setTimeout(resolve));
  }
}

document.addEventListener("click", ({ target }) => {
  const format = target.dataset?.save;
  if (!format) return;
  const figure = target.closest("figure");
  const size = { width: 800, height: 560, scale: format === "png" ? 3 : 1 };
  Plotly.downloadImage(figure.querySelector(".plot"), { format, filename: figure.dataset.name, ...size });
});

drawFigures();
