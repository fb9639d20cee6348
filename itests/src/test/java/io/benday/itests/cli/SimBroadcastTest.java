package io.benday.itests.cli;

import static io.benday.itests.cli.InProcess.benday;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimBroadcastTest {
  private static final String SMALL = "--operation ADD --data-type float --dims 2,3 ";

  private static Outcome sim(String flags) {
    return benday((Object[]) ("sim broadcast " + flags).split(" +", -1));
  }

  private static JsonObject json(String flags) {
    return sim(flags + " --json").succeedsQuietly().json();
  }

  private static Set<String> kinds(JsonObject result) {
    return result.getAsJsonObject("vertices").keySet();
  }

  private static long cycles(JsonObject result) {
    return result.get("cycles").getAsLong();
  }

  private static double[] numbers(JsonObject result, String field) {
    return result.getAsJsonArray(field).asList().stream()
        .mapToDouble(JsonElement::getAsDouble)
        .toArray();
  }

  /** Works the result out from the flags alone. */
  private static double[] expected(String op, boolean half, int[] dims, int axis) {
    int inner = Arrays.stream(dims).skip(axis + 1L).reduce(1, (a, b) -> a * b);
    return IntStream.range(0, Arrays.stream(dims).reduce(1, (a, b) -> a * b))
        .mapToDouble(
            i -> {
              float a = rounded(i + 1, half);
              float b = rounded(i / inner % dims[axis] + 1, half);
              return rounded(op.equals("ADD") ? a + b : op.equals("SUB") ? a - b : a * b, half);
            })
        .toArray();
  }

  private static float rounded(float value, boolean half) {
    return half ? Float.float16ToFloat(Float.floatToFloat16(value)) : value;
  }

  /** The parameters are those that poplibs tests its broadcast optimisations with. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          half   |2,16,16  |MUL|2|0,1,2  |16|true |8 |64  |64  |BroadcastVectorInner1DInPlace
          half   |2,16,16  |MUL|0|0,1,2  |16|true |8 |64  |64  |BroadcastScalar1DInPlace
          half   |2,2,64   |MUL|2|0,1,2  |4 |true |4 |64  |64  |BinaryOp1DInPlace
          half   |2,2,16,16|SUB|3|3,2,1,0|5 |true |5 |204 |208 |BroadcastScalar2DInPlace
          float  |2,16,16  |ADD|1|0,1,2  |1 |true |1 |512 |512 |BroadcastVectorOuterByColumn1DInPlace
          float  |2,8,64   |ADD|1|0,1,2  |5 |true |5 |204 |206 |BroadcastScalar2DInPlace
          half   |4,16,128 |ADD|2|0,1,2  |3 |true |3 |2728|2732|BinaryOp1DInPlace
          half   |2,8,4,16 |MUL|0|0,1,2,3|16|false|16|64  |64  |BroadcastScalar1D
          float  |2,16,16  |SUB|2|2,1,0  |16|false|16|32  |32  |BroadcastScalar1D
          float32|2,16,16  |SUB|2|2,1,0  |16|false|16|32  |32  |BroadcastScalar1D
          half   |2,16,20  |SUB|1|0,1,2  |1 |true |1 |640 |640 |BroadcastVectorOuterByRow1DInPlace
          float16|2,16,20  |SUB|1|0,1,2  |1 |true |1 |640 |640 |BroadcastVectorOuterByRow1DInPlace
          float  |2,16,16  |ADD|2|2,0,1  |16|false|16|32  |32  |BroadcastScalar1D
          """)
  void choosesTheVertexThatTheLayoutAllows(
      String type,
      String dims,
      String op,
      int axis,
      String shuffle,
      int tiles,
      boolean inPlace,
      int tilesUsed,
      double fewest,
      double most,
      String kind) {
    String flags =
        "--data-type %s --dims %s --operation %s --dim %d --dim-shuffle %s --tiles %d --in-place %b"
            .formatted(type, dims, op, axis, shuffle, tiles, inPlace);
    JsonObject optimised = json(flags + " --print");
    JsonObject plain = json(flags + " --print --enable-optimisations false");

    int[] sizes = Arrays.stream(dims.split(",", -1)).mapToInt(Integer::parseInt).toArray();
    assertThat(numbers(optimised, "out"))
        .containsExactly(expected(op, type.matches("half|float16"), sizes, axis))
        .containsExactly(numbers(plain, "out"));
    assertThat(numbers(optimised, "elementsByTile")).hasSize(tilesUsed).containsOnly(fewest, most);
    assertThat(kinds(optimised)).containsExactly(kind);
    assertThat(kinds(plain)).containsExactly(inPlace ? "BinaryOp1DInPlace" : "BinaryOp1D");
    assertQuickerWhereOptimised(optimised, plain, flags);
  }

  private static void assertQuickerWhereOptimised(
      JsonObject optimised, JsonObject plain, String flags) {
    if (kinds(optimised).equals(kinds(plain))) {
      assertThat(cycles(optimised)).as(flags).isEqualTo(cycles(plain));
    } else {
      assertThat(cycles(optimised)).as(flags).isLessThan(cycles(plain));
    }
  }

  @Property(tries = 150, seed = "4")
  void anyLayoutGivesTheRightValuesAndNoOptimisationIsSlower(@ForAll long seed) {
    Random random = new Random(seed);
    int[] sizes = {1, 2, 3, 4, 5, 8, 13, 16, 24};
    int[] dims = random.ints(1 + random.nextInt(3), 0, sizes.length).map(i -> sizes[i]).toArray();
    List<Integer> shuffle = new ArrayList<>(IntStream.range(0, dims.length).boxed().toList());
    Collections.shuffle(shuffle, random);
    String op = List.of("ADD", "SUB", "MUL").get(random.nextInt(3));
    boolean half = random.nextBoolean();
    int axis = random.nextInt(dims.length);
    int slices = random.nextInt(3);
    StringBuilder flags =
        new StringBuilder(
            "--print --operation %s --data-type %s --dims %s --dim %d --dim-shuffle %s --tiles %d"
                .formatted(
                    op,
                    half ? "half" : "float",
                    list(Arrays.stream(dims)),
                    axis,
                    list(shuffle.stream().mapToInt(i -> i)),
                    1 + slices + random.nextInt(random.nextBoolean() ? 3 : 40)));
    flags.append(" --in-place ").append(random.nextBoolean());
    for (int slice = 1; slice <= slices; slice++) {
      IntStream leading = IntStream.range(0, 1 + random.nextInt(dims.length));
      flags.append(
          " --slice%d %s"
              .formatted(slice, list(leading.map(i -> random.nextInt(dims[shuffle.get(i)])))));
    }

    JsonObject optimised = json(flags.toString());
    JsonObject plain = json(flags + " --enable-optimisations false");

    assertThat(numbers(optimised, "out"))
        .as(flags.toString())
        .containsExactly(expected(op, half, dims, axis))
        .containsExactly(numbers(plain, "out"));
    assertQuickerWhereOptimised(optimised, plain, flags.toString());
  }

  private static String list(IntStream numbers) {
    return numbers.mapToObj(Integer::toString).collect(Collectors.joining(","));
  }

  @Test
  void byDefaultItWorksInPlaceAlongAxis1OnOneTile() {
    JsonObject result = json(SMALL + "--print --device-type Sim2");

    assertThat(numbers(result, "out")).containsExactly(2, 4, 6, 5, 7, 9);
    assertThat(kinds(result)).containsExactly("BinaryOp1DInPlace");
    assertThat(result.get("exchangeBytes").getAsLong()).isZero();
    assertThat(json(SMALL + "--print false").has("out")).isFalse();
  }

  @Test
  void slicesIndexMemoryAndBringTheirOwnTiles() {
    JsonObject result = json(SMALL + "--dim-shuffle {1,0} --slice1 2 --slice2 0,1");

    assertThat(numbers(result, "elementsByTile")).containsExactly(3, 2, 1);
  }

  @Test
  void halvesOverflowAsOnTheHost() {
    JsonObject result = json("--operation MULTIPLY --data-type half --dims 1,256 --print true");

    assertThat(numbers(result, "out")).endsWith(65024, Double.POSITIVE_INFINITY);
  }

  @Test
  void theCyclesAreThoseOfTheOpAlone() {
    JsonObject result = json(SMALL + "--report --ignoreData");

    // The operand is copied to 24 bytes at 8 a cycle, and each worker adds one vector.
    assertThat(result.get("exchangeCycles").getAsLong()).isEqualTo(3);
    assertThat(result.get("computeCycles").getAsLong()).isEqualTo(11 + 6 * (29 + 3));
    assertThat(cycles(result)).isEqualTo(150 + 3 + 203).isEqualTo(cycles(json(SMALL)));
  }

  @Test
  void printsAReportForPeople() {
    assertThat(sim(SMALL + "--report --print").succeedsQuietly().out())
        .contains("same as the host's", "1 x BinaryOp1DInPlace", "sync", "{2.0, 4.0, 6.0, 5.0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --operation DIV --data-type half --dims 2,3          |--operation takes
          --operation ADD --data-type bool --dims 2,3          |--data-type takes
          --operation ADD --dims 2,3                           |--data-type
          --operation ADD --data-type half --dims 2,0          |--dims takes sizes
          --operation ADD --data-type half --dims 2x3          |--dims takes whole numbers
          --operation ADD --data-type half --dims 4            |--dim 1 is out of range
          --operation ADD --data-type half --dims 99999,999999 |give more --tiles
          --operation ADD --data-type half --dims 2,150000     |give more --tiles
          """)
  void refusesABadOp(String flags, String cause) {
    sim(flags).isRefused(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --dim-shuffle 0,0    |each of the axes 0 to 1 once
          --slice1 2           |--slice1 2 is out of range
          --slice1 0,0,0       |more indices
          --slice2 0 --tiles 2 |3 or more for --slice2
          --tiles -1           |--tiles must be 1 or more
          --tiles 9999999      |--tiles
          --in-place maybe     |--in-place
          """)
  void refusesABadLayout(String flags, String cause) {
    sim(SMALL + flags).isRefused(cause);
  }
}
