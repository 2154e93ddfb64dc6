import { useEffect, useRef } from "preact/hooks";
import { hostContext } from "../host.ts";
import { home } from "../wiki.ts";
import { capitalized } from "../words.ts";
import { draw, labelsOf } from "./chart.ts";
import type { Series, View } from "./types.ts";

const HEIGHT = 280;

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
  const labels = labelsOf(series);
  const isSideways = view.chart_type === "bar" && view.x_axis.type !== "time" && (labels.length > 8 || labels.join("").length > 60);
  const colours = series.map((one) => colourOf(view.series.indexOf(one)));

  useEffect(() => {
    if (!canvas.current) return;
    const chart = draw(canvas.current, view, series, colours, isSideways);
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
