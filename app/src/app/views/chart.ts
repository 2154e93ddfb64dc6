// All that the app asks of Chart.js.
import { BarController, BarElement, CategoryScale, Chart, LinearScale, LineController, LineElement, PointElement, Tooltip } from "chart.js";
import { capitalized } from "../words.ts";
import { amount, withUnit } from "./amount.ts";
import type { Series, View } from "./types.ts";

Chart.register(BarController, BarElement, CategoryScale, LinearScale, LineController, LineElement, PointElement, Tooltip);

const MAX_TICK_LENGTH = 28;
const MAX_MARKED_POINTS = 24;

export const labelsOf = (series: Series[]) => series[0]?.points.map((point) => point.label) ?? [];

export function draw(canvas: HTMLCanvasElement, view: View, series: Series[], colours: string[], isSideways: boolean): Chart {
  // A canvas knows no variables, so the browser works each colour out on the element.
  function resolve(colour: string): string {
    canvas.style.color = colour;
    return getComputedStyle(canvas).color;
  }
  const font = { family: getComputedStyle(canvas).fontFamily };
  const [muted, rule] = [resolve("var(--muted)"), resolve("color-mix(in srgb, var(--color-border-secondary) 60%, transparent)")];
  const labels = labelsOf(series);
  const unit = series[0]?.unit;
  const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 6 });
  const shorten = (label = "") => (label.length > MAX_TICK_LENGTH ? `${label.slice(0, MAX_TICK_LENGTH)}…` : label);

  const isTime = view.x_axis.type === "time";
  const along = {
    grid: { display: false },
    border: { color: rule },
    ticks: {
      font,
      color: muted,
      autoSkip: isTime,
      autoSkipPadding: 24,
      callback: (at: number | string) => shorten(labels[Number(at)]),
      ...(isTime && { maxRotation: 0 }),
    },
  };
  const across = {
    grid: { color: rule, drawTicks: false },
    border: { display: false },
    ticks: {
      font,
      color: muted,
      padding: 8,
      maxTicksLimit: 6,
      callback: (value: number | string) => withUnit(compact.format(Number(value)), unit),
    },
  };
  const datasets = series.map(({ name, points }, index) => {
    const colour = resolve(colours[index] ?? "");
    // A point between two gaps has no line, so it needs a mark.
    const isAlone = (at: number) => (points[at - 1]?.y ?? points[at + 1]?.y ?? null) === null;
    return {
      label: capitalized(name),
      data: points.map((point) => point.y),
      backgroundColor: colour,
      hoverBackgroundColor: colour,
      borderColor: colour,
      hoverBorderColor: colour,
      ...(view.chart_type === "line"
        ? { borderWidth: 2, pointRadius: points.map((_, at) => (points.length <= MAX_MARKED_POINTS || isAlone(at) ? 2.5 : 0)) }
        : { borderRadius: 3, maxBarThickness: 64 }),
    };
  });
  return new Chart(canvas, {
    type: view.chart_type === "line" ? "line" : "bar",
    data: { labels, datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      indexAxis: isSideways ? "y" : "x",
      interaction: { mode: "index", intersect: false, axis: isSideways ? "y" : "x" },
      scales: isSideways ? { x: across, y: along } : { x: along, y: across },
      plugins: {
        tooltip: {
          backgroundColor: resolve("var(--color-text-primary)"),
          titleColor: resolve("var(--color-background-primary)"),
          bodyColor: resolve("var(--color-background-primary)"),
          titleFont: font,
          bodyFont: font,
          padding: 10,
          boxPadding: 4,
          usePointStyle: true,
          callbacks: { label: ({ dataset, raw }) => `${dataset.label}: ${amount(raw as number | null, unit)}` },
        },
      },
    },
  });
}
