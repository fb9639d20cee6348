package io.benday.devices.cpu.loops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.benday.cpu.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A written loop takes over from its stand-in at any moment, so the two must give the same bits.
 */
class WrittenLoopsTest {
  private static final int LANES = Simd.TILES.lanes();
  private static final float[] EDGES = {
    0,
    -0f,
    1,
    Float.MIN_VALUE,
    Float.MAX_VALUE,
    Float.POSITIVE_INFINITY,
    Float.NEGATIVE_INFINITY,
    Float.NaN
  };
  private final Random random = new Random(1);

  @BeforeEach
  void needsVectors() {
    assumeTrue(Simd.usesVectors());
  }

  private float[] noise(int size) {
    float[] data = new float[size];
    for (int i = 0; i < size; i++) {
      data[i] = (float) random.nextGaussian();
    }
    return data;
  }

  @Test
  void tiles() {
    int width = Simd.TILES.columns();
    int depth = 19;
    float[] a = noise(Tile.GROUP * depth);
    float[] b = noise(depth * width);
    Span bias = new Span(noise(width), 0);
    Span addend = new Span(noise(Tiles.MAX_ROWS * width), 0);
    for (Tile.Form form : Simd.TILES.forms()) {
      List<float[]> results = new ArrayList<>();
      for (Tile tile : List.of(new ScalarTile(form, LANES, width), TileWriter.write(form, width))) {
        results.add(new float[Tiles.MAX_ROWS * width]);
        TileEnd end = new TileEnd(new Span(results.getLast(), 0), width, bias, addend, -3, 4);
        tile.multiply(depth, a, 0, depth, b, 0, end, 0, 0);
      }
      assertThat(results.getLast()).as(form.toString()).isEqualTo(results.getFirst());
    }
  }

  @ParameterizedTest
  @CsvSource({"7, 3, 1, 0, 0", "7, 3, 1, 1, 1", "7, 3, 2, 1, 0", "7, 7, 1, 3, 2", "4, 5, 2, 0, 4"})
  void strips(int pixels, int taps, int stride, int padBefore, int padAfter) {
    int channels = 2 * LANES + 3;
    int span = (pixels - 1) * stride + taps;
    int line = span * channels;
    float[] x = noise(2 * line);
    float[] w = noise(2 * taps * channels);
    Span bias = new Span(noise(channels), 0);
    float[] inRuns = new float[pixels * channels];
    float[] written = new float[inRuns.length];

    for (int pixel = 0; pixel < pixels; pixel++) {
      int corner = pixel * stride;
      int[] inside =
          IntStream.range(0, 2 * taps)
              .filter(tap -> corner + tap % taps >= padBefore)
              .filter(tap -> corner + tap % taps < span - padAfter)
              .toArray();
      int[] offsets =
          IntStream.of(inside).map(t -> t / taps * line + t % taps * channels).toArray();
      TileEnd end = new TileEnd(new Span(inRuns, 0), channels, bias, null, -3, 4);
      Simd.WINDOWS.depthwise(
          x, corner * channels, 0, new Taps(offsets, inside), w, 0, end, pixel, 1);
    }
    TileEnd end = new TileEnd(new Span(written, 0), channels, bias, null, -3, 4);
    StripWriter.write(new Strip.Form(pixels, taps, stride, padBefore, padAfter))
        .convolve(x, 0, line, 2, w, 0, end, 0);

    assertThat(written).isEqualTo(inRuns);
  }

  @Test
  void linearMaps() {
    LinearMap map = new LinearMap(new float[] {1, -1, 0}, new float[] {0, 1f / 3, -5});
    int count = 3 * LANES + 1;
    float[] x = noise(3 * count);
    float[] plain = new float[2 * count];
    float[] written = new float[2 * count];

    map.applyPlainly(x, 0, count, plain, 0, count, count);
    map.code.written().run(x, 0, count, written, 0, count, count);

    assertThat(written).isEqualTo(plain);
    assertThat(plain[1]).isEqualTo(x[1] - x[count + 1]);
  }

  @ParameterizedTest
  @EnumSource(Primitive.class)
  void fusedLoops(Primitive function) {
    List<Term> terms =
        List.of(
            new Term.Input(0),
            new Term.Input(1),
            new Term.Literal(0),
            new Term.Apply(Primitive.MUL, 0, 2),
            new Term.Apply(function, 3, 1));
    int count = 4 * LANES;
    float[][] arrays = {noise(count), noise(count), {3}, new float[0], new float[count]};
    float[] stepwise = new float[count];

    FusedLoop.of(terms, new boolean[] {false, false, true, false, false}, List.of(4))
        .orElseThrow()
        .code
        .written()
        .run(arrays, new int[terms.size()], count);
    Simd.MAPS.scale(arrays[0], 0, 3, stepwise, 0, count);
    new Maps().map(function, stepwise, 0, arrays[1], 0, stepwise, 0, count);

    assertThat(arrays[4]).isEqualTo(stepwise);
  }

  @ParameterizedTest
  @EnumSource(Primitive.class)
  void steps(Primitive function) {
    float[] x = noise(1024);
    float[] y = noise(x.length);
    for (int i = 0; i < x.length; i++) {
      x[i] = i % 2 == 0 ? Float.intBitsToFloat(random.nextInt()) : 4 * x[i];
    }
    System.arraycopy(EDGES, 0, x, 0, EDGES.length);
    float[] plain = new float[x.length];
    float[] written = new float[x.length];

    new Maps().map(function, x, 0, y, 0, plain, 0, x.length);
    ((VectorMaps) Simd.MAPS).steps.get(function).written().run(x, 0, y, 0, written, 0, x.length);

    assertThat(written).isEqualTo(plain);
  }

  @Test
  void aChainTooLongForTheCompilerIsNotWritten() {
    List<Term> terms = new ArrayList<>(List.of(new Term.Input(0)));
    for (int t = 0; t < 30; t++) {
      terms.add(new Term.Apply(Primitive.TANH, t, t));
    }

    assertThat(FusedLoop.of(terms, new boolean[terms.size()], List.of(30))).isEmpty();
  }

  @Test
  void logarithmsAreCloseOverTheWholeRange() {
    float[] x = new float[4096];
    for (int i = 0; i < x.length; i++) {
      x[i] = i % 2 == 0 ? Float.intBitsToFloat(random.nextInt()) : random.nextFloat(0.5f, 2);
    }
    System.arraycopy(EDGES, 0, x, 0, EDGES.length);
    float[] y = new float[x.length];

    Simd.MAPS.map(Primitive.LOG, x, 0, x, 0, y, 0, x.length);

    for (int i = 0; i < x.length; i++) {
      float exact = (float) Math.log(x[i]);
      assertThat(y[i]).isCloseTo(exact, within(Float.isFinite(exact) ? 3 * Math.ulp(exact) : 0));
    }
  }

  @Test
  void transposesLeaveTheirSurroundingsAlone() {
    VectorCopies.ANY_ROWS.release();
    VectorCopies.FEW_COLUMNS.release();
    for (int rows = 1; rows <= 35; rows++) {
      for (int columns = 1; columns <= 35; columns++) {
        float[] x = noise(rows * columns + (rows % 2) * LANES);
        float[] plain = new float[rows * columns + 2 * LANES];
        float[] vectors = plain.clone();
        new Copies().transpose(x, 0, columns, plain, LANES, rows, rows, columns);
        Simd.COPIES.transpose(x, 0, columns, vectors, LANES, rows, rows, columns);
        assertThat(vectors).as("%d by %d", rows, columns).isEqualTo(plain);
      }
    }
  }
}
