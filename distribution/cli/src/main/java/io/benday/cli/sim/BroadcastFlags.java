package io.benday.cli.sim;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.terminal.Units;
import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tensor.TensorType;
import io.benday.tile.Target;
import io.benday.tile.TileGraph;
import io.benday.tile.ops.BinaryOp;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import picocli.CommandLine.Option;

/** The flags that say what {@code benday sim broadcast} computes, and how it is laid out. */
final class BroadcastFlags {
  @Option(
      names = "--operation",
      order = 1,
      required = true,
      paramLabel = "OP",
      description = "ADD, MULTIPLY (MUL) or SUBTRACT (SUB).")
  String operation = "";

  @Option(
      names = "--data-type",
      order = 2,
      required = true,
      paramLabel = "TYPE",
      description = "half (float16), float (float32), or another numeric type, such as int32.")
  String dataType = "";

  @Option(
      names = "--dims",
      order = 3,
      required = true,
      paramLabel = "2,16,16",
      description = "The first operand's shape.")
  String dims = "";

  @Option(
      names = "--dim",
      order = 4,
      paramLabel = "AXIS",
      description = "The axis that the second operand runs along. Default: 1.")
  int dim = 1;

  @Option(
      names = "--dim-shuffle",
      order = 5,
      paramLabel = "2,0,1",
      description = "The order of the first operand's axes in memory.")
  String shuffle = "";

  @Option(
      names = "--slice1",
      order = 6,
      paramLabel = "I,J",
      description = "Put the slice with these leading indices in memory on tile 1, the rest on 0.")
  String slice1 = "";

  @Option(names = "--slice2", order = 7, paramLabel = "I,J", description = "Likewise for tile 2.")
  String slice2 = "";

  @Option(
      names = "--tiles",
      order = 8,
      paramLabel = "N",
      description = "Tiles to use. Default: 1, or as many as the slices need.")
  int tiles;

  BroadcastCheck check() {
    long[] sizes = numbers("--dims", dims);
    require(
        sizes.length > 0 && Arrays.stream(sizes).allMatch(size -> size > 0),
        "--dims takes sizes of 1 or more, such as 2,16,16, not '" + dims + "'");
    require(
        dim >= 0 && dim < sizes.length,
        "--dim %d is out of range: --dims %s has axes 0 to %d"
            .formatted(dim, dims, sizes.length - 1));
    long[] order = order(sizes.length);
    long[] first = slice("--slice1", slice1, sizes, order);
    long[] second = slice("--slice2", slice2, sizes, order);
    Target target = target(second.length > 0 ? 3 : first.length > 0 ? 2 : 1);
    DataType type = type();
    double elements = Arrays.stream(sizes).asDoubleStream().reduce(1, (a, b) -> a * b);
    require(
        elements * type.byteSize() <= (double) (target.bytesPerTile() * target.tileCount()),
        "--dims %s does not fit on %s of %s; give more --tiles"
            .formatted(
                dims, Units.count(target.tileCount(), "tile"), Units.bytes(target.bytesPerTile())));
    return new BroadcastCheck(
        new TileGraph(target),
        op(),
        TensorType.of(type, sizes),
        dim,
        order,
        List.of(first, second));
  }

  private BinaryOp op() {
    return switch (operation.toUpperCase(Locale.ROOT)) {
      case "ADD" -> BinaryOp.ADD;
      case "MULTIPLY", "MUL" -> BinaryOp.MULTIPLY;
      case "SUBTRACT", "SUB" -> BinaryOp.SUBTRACT;
      default ->
          throw new InvalidInputException(
              "--operation takes ADD, MULTIPLY (MUL) or SUBTRACT (SUB), not '" + operation + "'");
    };
  }

  private DataType type() {
    return switch (dataType) {
      case "half" -> DataType.FLOAT16;
      case "float" -> DataType.FLOAT32;
      case "int" -> DataType.INT32;
      default ->
          Arrays.stream(DataType.values())
              .filter(type -> type.isNumeric() && type.toString().equals(dataType))
              .findFirst()
              .orElseThrow(
                  () ->
                      new InvalidInputException(
                          "--data-type takes half, float or a numeric type such as int32, not '%s'"
                              .formatted(dataType)));
    };
  }

  private long[] order(int rank) {
    long[] plain = LongStream.range(0, rank).toArray();
    long[] order = shuffle.isEmpty() ? plain : numbers("--dim-shuffle", shuffle);
    require(
        Arrays.equals(Arrays.stream(order).sorted().toArray(), plain),
        "--dim-shuffle %s must name each of the axes 0 to %d once".formatted(shuffle, rank - 1));
    return order;
  }

  private static long[] slice(String flag, String text, long[] sizes, long[] order) {
    long[] indices = numbers(flag, text);
    require(
        indices.length <= sizes.length,
        "%s %s has more indices than the %d axes".formatted(flag, text, sizes.length));
    for (int axis = 0; axis < indices.length; axis++) {
      long size = sizes[(int) order[axis]];
      require(
          indices[axis] >= 0 && indices[axis] < size,
          "%s %s is out of range: dimension %d in memory has indices 0 to %d"
              .formatted(flag, text, axis, size - 1));
    }
    return indices;
  }

  private Target target(int needed) {
    require(
        tiles == 0 || tiles >= needed,
        "--tiles must be %d or more%s, not %d"
            .formatted(needed, needed > 1 ? " for --slice" + (needed - 1) : "", tiles));
    try {
      return Target.mk2().withTilesPerIpu(Math.max(tiles, needed));
    } catch (InvalidInputException e) {
      throw e.at("--tiles");
    }
  }

  /** Takes a list with or without braces around it. */
  private static long[] numbers(String flag, String text) {
    String list = text.replaceFirst("^\\{(.*)}$", "$1");
    try {
      return list.isBlank()
          ? new long[0]
          : Arrays.stream(list.split(",", -1))
              .mapToLong(number -> Long.parseLong(number.strip()))
              .toArray();
    } catch (NumberFormatException e) {
      throw new InvalidInputException(
          flag + " takes whole numbers with commas between them, not '" + text + "'", e);
    }
  }
}
