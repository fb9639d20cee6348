package io.benday.devices.cpu.loops;

import static io.benday.devices.cpu.loops.Lanes.LANES;

import io.benday.devices.cpu.loops.VectorCode.Expression;
import io.benday.devices.cpu.loops.VectorCode.Local;

/**
 * Writes the vector form of a {@link Tile}. With the loops over i and j spelled out, it is:
 *
 * <pre>{@code
 * for (k = 0; k < depth; k++)
 *   sum[i][j] += broadcast(a[i][k]) * b[k][j];
 * target[i][j] = clamp(sum[i][j] + bias[j] + addend[i][j]);
 * }</pre>
 */
final class TileWriter {
  private final VectorCode code;
  private final Tile.Form form;
  private final Local[][] sums;

  private TileWriter(VectorCode code, Tile.Form form) {
    this.code = code;
    this.form = form;
    this.sums = new Local[form.rows()][form.vectors()];
  }

  static Tile write(Tile.Form form, int panelWidth) {
    String name =
        (form.interleaved() ? "InterleavedTile" : "Tile") + form.rows() + "x" + form.vectors();
    return VectorCode.implement(
        Tile.class,
        name,
        code -> {
          TileWriter writer = new TileWriter(code, form);
          writer.sum(panelWidth);
          writer.store();
        });
  }

  private void sum(int panelWidth) {
    Local depth = code.nextParameter();
    Local a = code.nextParameter();
    Local aAt = code.nextParameter();
    Local aStride = code.nextParameter();
    Local b = code.nextParameter();
    Local bAt = code.nextParameter();
    Local zero = code.newReference(code.zero());
    for (Local[] row : sums) {
      for (int j = 0; j < row.length; j++) {
        row[j] = code.newReference(zero);
      }
    }
    Local k = code.newInt(code.constant(0));
    code.loop(
        k,
        depth,
        1,
        () -> {
          Local[] right = new Local[form.vectors()];
          Expression bRow = code.plus(bAt, code.times(k, panelWidth));
          for (int j = 0; j < right.length; j++) {
            right[j] = code.newReference(code.load(b, code.plus(bRow, j * LANES)));
          }
          for (int i = 0; i < sums.length; i++) {
            Expression at =
                form.interleaved()
                    ? code.plus(code.plus(aAt, code.times(k, Tile.GROUP)), i)
                    : code.plus(code.plus(aAt, code.times(aStride, i)), k);
            Local left = code.newReference(code.broadcast(code.element(a, at)));
            for (int j = 0; j < right.length; j++) {
              sums[i][j].set(code.fma(left, right[j], sums[i][j]));
            }
          }
        });
  }

  private void store() {
    Local end = code.nextParameter();
    Local row = code.nextParameter();
    Local column = code.nextParameter();
    Local stride = number(end, "stride");
    Local corner = code.newInt(code.plus(code.times(row, stride), column));
    Local target = array(end, "target");
    Local targetAt = code.newInt(code.plus(number(end, "targetAt"), corner));
    Local addend = array(end, "addend");
    Local addendMask = number(end, "addendMask");
    Local addendAt = code.newInt(code.plus(number(end, "addendAt"), code.and(corner, addendMask)));
    Local addendStride = code.newInt(code.and(stride, addendMask));
    Local bias = array(end, "bias");
    Local biasAt =
        code.newInt(code.plus(number(end, "biasAt"), code.and(column, number(end, "biasMask"))));
    Local low = bound(end, "low");
    Local high = bound(end, "high");
    for (int j = 0; j < form.vectors(); j++) {
      Local biases = code.newReference(code.load(bias, code.plus(biasAt, j * LANES)));
      for (int i = 0; i < form.rows(); i++) {
        Local sum = sums[i][j];
        Expression inAddend =
            code.plus(code.plus(addendAt, code.times(addendStride, i)), j * LANES);
        sum.set(code.add(code.add(sum, biases), code.load(addend, inAddend)));
        // Cheaper than max and min, which take pains over the sign of zero.
        sum.set(code.whereLess(sum, low, low, sum));
        sum.set(code.whereLess(high, sum, high, sum));
        code.store(sum, target, code.plus(code.plus(targetAt, code.times(stride, i)), j * LANES));
      }
    }
  }

  private Local number(Local end, String field) {
    return code.newInt(code.field(end, TileEnd.class, field, int.class));
  }

  private Local array(Local end, String field) {
    return code.newReference(code.field(end, TileEnd.class, field, float[].class));
  }

  private Local bound(Local end, String field) {
    return code.newReference(code.broadcast(code.field(end, TileEnd.class, field, float.class)));
  }
}
