import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from "chart.js";
import { useEffect, useRef } from "preact/hooks";
import { hostContext } from "../host.ts";
import { home } from "../wiki.ts";
import { capitalized } from "../words.ts";
import { amount, withUnit } from "./amount.ts";
import type { Series, View } from "./types.ts";

Chart.register(BarController, BarElement, CategoryScale, LinearScale, LineController, LineElement, PointElement, Tooltip);

const HEIGHT = 280;
const MAX_TICK_LENGTH = 28;
const MAX_MARKED_POINTS = 24;

/** The accent, turned by the golden angle, so that any number of series differ and suit the theme. */
const colourOf = (index: number) =>
  index === 0 ? "var(--color-accent)" : `oklch(from var(--color-accent) ${0.66 - 0.07 * (index % 2)} 0.14 calc(h + ${index * 137.5}))`;

/** Series of different units cannot share an axis, so each unit gets a plot. */
export function Plots({ view }: { view: View }) {
  const byUnit = Map.groupBy(view.series, (series) => series.unit);
  return [...byUnit].map(([unit, series]) => <Plot key={unit} view={view} series={series} />);
}

function Plot({ view, series }: { view: View; series: Series[] }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const labels = series[0]?.points.map((point) => point.label) ?? [];
  const isSideways = view.chart_type === "bar" && view.x_axis.type !== "time" && (labels.length > 8 || labels.join("").length > 60);
  const colours = series.map((one) => colourOf(view.series.indexOf(one)));

  useEffect(() => {
    if (!canvas.current) return;
    const chart = new Chart(canvas.current, configure(view, series, colours, isSideways, canvas.current));
    return () => chart.destroy();
  }, [view, hostContext.value.theme, hostContext.value.styles, home.value?.theme.css]);

  return (
    <div class="plot">
      {view.series.length > 1 && (
        <ul class="legend">
          {series.map(({ name }, index) => (
            <li key={index}>
              <span class="swatch" style={{ background: colours[index] }} />
              {capitalized(name)}
            </li>
          ))}
        </ul>
      )}
      <div style={{ height: `${isSideways ? 40 + labels.length * (14 + 10 * series.length) : HEIGHT}px` }}>
        <canvas ref={canvas} role="img" aria-label={`${view.title}. The table has the same numbers.`} />
      </div>
    </div>
  );
}

function configure(view: View, series: Series[], colours: string[], isSideways: boolean, canvas: HTMLElement): ChartConfiguration {
  // A canvas knows no variables, so the browser works each colour out on the element.
  function resolve(colour: string): string {
    canvas.style.color = colour;
    return getComputedStyle(canvas).color;
  }
  const font = { family: getComputedStyle(canvas).fontFamily };
  const [muted, rule] = [resolve("var(--muted)"), resolve("color-mix(in srgb, var(--color-border-secondary) 60%, transparent)")];
  const labels = series[0]?.points.map((point) => point.label) ?? [];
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
      ...{ backgroundColor: colour, hoverBackgroundColor: colour, borderColor: colour, hoverBorderColor: colour },
      ...(view.chart_type === "line"
        ? { borderWidth: 2, pointRadius: points.map((_, at) => (points.length <= MAX_MARKED_POINTS || isAlone(at) ? 2.5 : 0)) }
        : { borderRadius: 3, maxBarThickness: 64 }),
    };
  });
  return {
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
          ...{ titleFont: font, bodyFont: font, padding: 10, boxPadding: 4, usePointStyle: true },
          callbacks: { label: ({ dataset, raw }) => `${dataset.label}: ${amount(raw as number | null, unit)}` },
        },
      },
    },
  };
}
