package io.benday.devices.cpu.kernels;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Frame;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Primitive;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.loops.Strided;
import io.benday.devices.cpu.loops.Tiles;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.devices.cpu.ops.FusedAttention;
import io.benday.devices.cpu.product.Matrix;
import io.benday.devices.cpu.product.Panels;
import io.benday.devices.cpu.product.Product;
import io.benday.devices.cpu.product.Rectangle;
import io.benday.devices.cpu.product.Target;
import io.benday.op.Operands;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * Attention, one head at a time. A head's keys and values are packed once, and a few rows of scores
 * at a time go through both products and the softmax without leaving the cache.
 */
@Component(service = CpuKernel.class)
public final class AttentionKernel extends BuiltInKernel {
  private static final int SCORE_ROWS = 48;

  public AttentionKernel() {
    super(CpuOps.ATTENTION);
  }

  @Override
  public boolean readsStrided(Operands operands, int input, ElementMap layout) {
    return input == FusedAttention.MASK || MatrixBatch.hasRuns(layout);
  }

  @Override
  public Routine prepare(Setup setup) {
    return new Heads(setup);
  }

  private static final class Heads implements Routine {
    private final int heads;
    private final int queries;
    private final int keys;
    private final int keyWidth;
    private final int valueWidth;
    private final int partRows;

    /** How far apart rows of scores lie: whole vectors, of which the surplus is masked out. */
    private final int paddedKeys;

    /** How many heads lie side by side in a row of the result. */
    private final int headsInRow;

    private final float scale;
    private final boolean zeroNaN;
    private final MatrixBatch q;
    private final MatrixBatch k;
    private final MatrixBatch v;
    private final @Nullable Strided mask;
    private final Product scoring;
    private final Product mixing;

    // After the products' own, a task's scratch holds packed keys, packed values, a row of the
    // mask, each row's sum, and scores.
    private final int keysAt;
    private final int valuesAt;
    private final int rowAt;
    private final int sumsAt;
    private final int scoresAt;

    Heads(Setup setup) {
      Shape result = setup.shape(0).withDim(-1, setup.shape(2).dim(-1));
      Shape batch = result.slice(0, result.rank() - 2);
      heads = (int) batch.size();
      queries = dim(result, -2);
      valueWidth = dim(result, -1);
      keyWidth = dim(setup.shape(1), -2);
      keys = dim(setup.shape(1), -1);
      paddedKeys = Math.ceilDiv(keys, Simd.TILES.lanes()) * Simd.TILES.lanes();
      headsInRow = FusedAttention.isByQuery(setup) ? dim(result, -3) : 1;
      scale = setup.attributes().getFloat("scale");
      zeroNaN = setup.attributes().getFlag("zeroNaN", false);
      q = MatrixBatch.of(setup.layout(0), batch);
      k = MatrixBatch.of(setup.layout(1), batch);
      v = MatrixBatch.of(setup.layout(2), batch);
      mask =
          setup.has(FusedAttention.MASK)
              ? new Strided(
                  Strided.broadcast(setup.layout(FusedAttention.MASK), result.withDim(-1, keys)))
              : null;
      scoring = new Product(keyWidth);
      mixing = new Product(keys);
      int parts = Math.ceilDiv(2 * setup.threads(), heads);
      partRows = Math.ceilDiv(queries, parts * SCORE_ROWS) * SCORE_ROWS;
      keysAt = (int) Math.max(scoring.scratch(0), mixing.scratch(0));
      valuesAt = Math.toIntExact(keysAt + Panels.size(keyWidth, keys));
      rowAt = Math.toIntExact(valuesAt + Panels.size(keys, valueWidth));
      sumsAt = Math.addExact(rowAt, paddedKeys);
      scoresAt = sumsAt + SCORE_ROWS;
      setup.reserveTaskScratch(scoresAt + (SCORE_ROWS + Tiles.MAX_ROWS + 1L) * paddedKeys);
    }

    @Override
    public void run(Frame frame) {
      Span[] data = {frame.input(0), frame.input(1), frame.input(2)};
      Span maskData = mask == null ? data[0] : frame.input(FusedAttention.MASK);
      Span result = frame.output(0);
      int parts = Math.ceilDiv(queries, partRows);
      frame.parallel(
          heads * parts,
          (task, scratch) ->
              attend(task / parts, task % parts * partRows, data, maskData, result, scratch));
    }

    private void attend(
        int head, int firstRow, Span[] data, Span maskData, Span result, float[] scratch) {
      Panels packedKeys = new Panels(new Span(scratch, keysAt), keyWidth);
      Panels packedValues = new Panels(new Span(scratch, valuesAt), keys);
      packedKeys.pack(k.get(data[1], head), Rectangle.whole(keyWidth, keys));
      packedValues.pack(v.get(data[2], head), Rectangle.whole(keys, valueWidth));
      if (paddedKeys > keys) {
        Simd.COPIES.clear(
            scratch, packedKeys.indexOf(0, keys), Panels.WIDTH, keyWidth, paddedKeys - keys);
      }
      Arrays.fill(scratch, rowAt, rowAt + keys, 0);
      Arrays.fill(scratch, rowAt + keys, sumsAt, Float.NEGATIVE_INFINITY);
      Target scores = Target.plain(new Span(scratch, scoresAt), paddedKeys);
      int corner = (head / headsInRow * queries * headsInRow + head % headsInRow) * valueWidth;
      Target mixed = Target.plain(result.plus(corner), headsInRow * valueWidth);
      int endRow = Math.min(queries, firstRow + partRows);
      for (int row = firstRow; row < endRow; row += SCORE_ROWS) {
        int rows = Math.min(SCORE_ROWS, endRow - row);
        Matrix someQueries = q.get(data[0].plus(row * q.rowStride()), head);
        scoring.multiply(
            someQueries, packedKeys, scores, Rectangle.whole(rows, paddedKeys), scratch);
        exponentiate(scratch, maskData, head * queries + row, rows);
        Matrix weights = Matrix.rowMajor(scores.data(), paddedKeys);
        mixing.multiply(
            weights, packedValues, mixed.from(row, 0), Rectangle.whole(rows, valueWidth), scratch);
        for (int i = 0; i < rows; i++) {
          int at = mixed.data().offset() + (row + i) * mixed.stride();
          Simd.MAPS.scale(
              result.array(), at, 1 / scratch[sumsAt + i], result.array(), at, valueWidth);
        }
      }
    }

    /** Does all of the softmax but the division, which is cheaper after the mixing. */
    private void exponentiate(float[] scratch, Span maskData, int firstRowInAll, int rows) {
      int maskRowHeld = 0;
      for (int i = 0, at = scoresAt; i < rows; i++, at += paddedKeys) {
        if (mask != null) {
          int maskRow = mask.offsetOf((firstRowInAll + i) * keys);
          if (i == 0 || maskRow != maskRowHeld) {
            mask.gather(maskData, (firstRowInAll + i) * keys, keys, scratch, rowAt);
            maskRowHeld = maskRow;
          }
        }
        float max = Simd.ROWS.scaleAndAdd(scratch, at, scale, scratch, rowAt, paddedKeys);
        Simd.MAPS.shift(scratch, at, -max, scratch, at, paddedKeys);
      }
      Simd.MAPS.map(
          Primitive.EXP,
          scratch,
          scoresAt,
          scratch,
          scoresAt,
          scratch,
          scoresAt,
          rows * paddedKeys);
      for (int i = 0, at = scoresAt; i < rows; i++, at += paddedKeys) {
        scratch[sumsAt + i] = Simd.ROWS.sum(scratch, at, paddedKeys);
        if (zeroNaN && Float.isNaN(scratch[sumsAt + i])) {
          Arrays.fill(scratch, at, at + keys, 0);
          scratch[sumsAt + i] = 1;
        }
      }
    }
  }
}
