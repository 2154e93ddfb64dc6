const PATHS = {
  ask: "M2.5 4a1.5 1.5 0 0 1 1.5-1.5h8A1.5 1.5 0 0 1 13.5 4v5.5A1.5 1.5 0 0 1 12 11H7.5l-3 2.5V11H4a1.5 1.5 0 0 1-1.5-1.5z",
  back: "M13 8H3m4-4L3 8l4 4",
  chart: "M3.5 13V8.5M8 13V3m4.5 10V6",
  chevron: "m6 4 4 4-4 4",
  close: "m4 4 8 8m0-8-8 8",
  danger: "m4.5 4.5 7 7m0-7-7 7",
  down: "M8 3v10m-4-4 4 4 4-4",
  expand: "M9.5 2.5h4v4m0-4L9.5 6.5m-3 7h-4v-4m0 4 4-4",
  menu: "M2.5 4h11m-11 4h11m-11 4h11",
  neutral: "M5 8h6",
  plus: "M8 3v10M3 8h10",
  refresh: "M13 8a5 5 0 1 1-1.6-3.7L13 6m0-3.5V6H9.5",
  save: "M1.5 8h3.75m5.5 0h3.75m-3.75 0a2.75 2.75 0 1 1-5.5 0 2.75 2.75 0 0 1 5.5 0z",
  search: "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0zm-1.2 3.3 3.2 3.2",
  shrink: "M13.5 6.5h-4v-4m0 4 4-4m-11 7h4v4m0-4-4 4",
  sliders:
    "M2 5h6.5M12 5h2M2 11h2m3.5 0H14M12 5a1.75 1.75 0 1 1-3.5 0A1.75 1.75 0 0 1 12 5zm-4.5 6A1.75 1.75 0 1 1 4 11a1.75 1.75 0 0 1 3.5 0z",
  success: "m3.5 8.5 3 3 6-7",
  upload: "M8 10.5v-8m-3 3 3-3 3 3M2.5 10.5v3h11v-3",
  warning: "M8 3.5V9m0 3.3v.2",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
