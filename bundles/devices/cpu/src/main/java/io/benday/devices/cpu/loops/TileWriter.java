package io.benday.devices.cpu.loops;

import static io.benday.devices.cpu.loops.Lanes.LANES;

import io.benday.devices.cpu.loops.VectorCode.Expression;
import io.benday.devices.cpu.loops.VectorCode.Local;
import java.util.Arrays;
import java.util.function.UnaryOperator;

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
    // C2 loads all operands of a basic block before it multiplies, and would spill sums to make
    // room. It cannot hoist the check of a masked index, so that ends a block halfway down.
    int split = Lanes.REGISTERS < (form.rows() + 1) * (form.vectors() + 1) ? form.rows() / 2 : -1;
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
            if (i == split) {
              at = code.and(at, code.constant(Integer.MAX_VALUE));
            }
            Local left = code.newReference(code.broadcast(code.element(a, at)));
            for (int j = 0; j < right.length; j++) {
              sums[i][j].set(code.fma(left, right[j], sums[i][j]));
            }
          }
        });
  }

  private void store() {
    EndCode end = new EndCode(code, code.nextParameter());
    Local row = code.nextParameter();
    Local column = code.nextParameter();
    Local stride = end.number("stride");
    Local corner = code.newInt(code.plus(code.times(row, stride), column));
    Local target = end.array("target");
    Local targetAt = code.newInt(code.plus(end.number("targetAt"), corner));
    Local addend = end.array("addend");
    Local addendMask = end.number("addendMask");
    Local addendAt = code.newInt(code.plus(end.number("addendAt"), code.and(corner, addendMask)));
    Local addendStride = code.newInt(code.and(stride, addendMask));
    Local bias = end.array("bias");
    Local biasAt =
        code.newInt(code.plus(end.number("biasAt"), code.and(column, end.number("biasMask"))));
    UnaryOperator<Local> clamp = end.clamp();
    Local[] biases = new Local[form.vectors()];
    Arrays.setAll(biases, j -> code.newReference(code.load(bias, code.plus(biasAt, j * LANES))));
    for (Local[] line : sums) {
      // From the far end: once that is in bounds, C2 checks only the near one.
      for (int j = line.length - 1; j >= 0; j--) {
        Expression added = code.load(addend, code.plus(addendAt, j * LANES));
        line[j].set(code.add(code.add(line[j], biases[j]), added));
      }
      for (int j = line.length - 1; j >= 0; j--) {
        code.store(clamp.apply(line[j]), target, code.plus(targetAt, j * LANES));
      }
      addendAt.set(code.plus(addendAt, addendStride));
      targetAt.set(code.plus(targetAt, stride));
    }
  }
}
