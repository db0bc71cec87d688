/** Rows of points, each with `channels` values side by side. */
export interface Grid {
  readonly values: ArrayLike<number>;
  readonly width: number;
  readonly height: number;
  readonly channels: number;
}

/** Shrinks or enlarges the centre square of a grid to `size` points a side, averaging all that each point covers. */
export function resampleCentre({ values, width, height, channels }: Grid, size: number): Float32Array {
  const side = Math.min(width, height);
  const [columns, rows] = [tapsOf(width, side, size), tapsOf(height, side, size)];
  const result = new Float32Array(size * size * channels);
  let to = 0;
  for (const row of rows) {
    for (const column of columns) {
      for (const y of row) {
        for (const x of column) {
          const from = (y.index * width + x.index) * channels;
          for (let channel = 0; channel < channels; channel++) {
            result[to + channel] =
              (result[to + channel] as number) + y.weight * x.weight * (values[from + channel] as number);
          }
        }
      }
      to += channels;
    }
  }
  return result;
}

/** For each new point along one axis, the old points that it covers and their shares of it. */
function tapsOf(length: number, side: number, size: number): { index: number; weight: number }[][] {
  const step = side / size;
  return Array.from({ length: size }, (_, point) => {
    const start = (length - side) / 2 + point * step;
    const taps = [];
    for (let index = Math.floor(start); index < Math.min(length, start + step); index++) {
      taps.push({ index, weight: (Math.min(index + 1, start + step) - Math.max(index, start)) / step });
    }
    return taps;
  });
}
