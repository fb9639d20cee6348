package io.benday.devices.ipusim.kernels.reduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.device.Cost;
import io.benday.devices.ipusim.OnIpuSim;
import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class IndexingKernelsTest {
  private static final String[] REDUCTIONS = {"none", "add", "mul", "max", "min"};

  @Property(seed = "1", tries = 40)
  void gathersSlicesAndAddsThemBack(@ForAll long seed) {
    RandomCase draw = new RandomCase(seed);
    long[] dims = draw.dims(1 + draw.random.nextInt(4), 1);
    int axis = draw.axis(dims);
    long size = Shape.of(dims).dim(axis);
    Tensor indices =
        draw.integers(-size, size, draw.random.longs(draw.random.nextInt(3), 0, 7).toArray());
    draw.graph(
            """
            %1$s
            input i: %2$s
            constant shape: int64[%3$d] = %4$s
            y = Gather(x, i) axis=%5$d
            dx = io.benday::GatherGrad(y, i, shape) axis=%5$d
            output y
            output dx
            """,
            draw.view("x", draw.oneOf("float32", "float16"), dims),
            indices.type(),
            dims.length,
            dims,
            axis)
        .feeding("i", indices)
        .agreesOnTiles();
  }

  @Property(seed = "2", tries = 40)
  void gathersAndScattersElements(@ForAll long seed) {
    RandomCase draw = new RandomCase(seed);
    long[] dims = draw.dims(1 + draw.random.nextInt(4), 1);
    int axis = draw.axis(dims);
    long size = Shape.of(dims).dim(axis);
    long[] shorter = Arrays.stream(dims).map(dim -> dim - draw.flag()).toArray();
    Tensor indices =
        draw.integers(-size, size, Shape.of(shorter).withDim(axis, draw.random.nextInt(9)).dims())
            .cast(DataType.INT32);
    String type = draw.oneOf("float32", "int64", "bool");
    draw.graph(
            """
            %1$s
            %2$s
            input i: %3$s
            y = GatherElements(x, i) axis=%4$d
            z = ScatterElements(x, i, u) axis=%4$d reduction="%5$s"
            output y
            output z
            """,
            draw.view("x", type, dims),
            draw.view("u", type, indices.shape().dims()),
            indices.type(),
            axis,
            draw.oneOf(REDUCTIONS))
        .feeding("i", indices)
        .agreesOnTiles();
  }

  @Property(seed = "3", tries = 30)
  void gathersAndScattersByTuples(@ForAll long seed) {
    RandomCase draw = new RandomCase(seed);
    long[] dims = draw.dims(3 + draw.flag(), 3);
    Tensor indices = draw.integers(-3, 3, dims[0], 1 + draw.random.nextInt(6), 1 + draw.flag());
    draw.graph(
            """
            %s
            input i: %s
            batched = GatherND(x, i) batch_dims=1
            rows = GatherND(x, i)
            u = Neg(rows)
            z = ScatterND(x, i, u) reduction="%s"
            output batched
            output rows
            output z
            """,
            draw.view("x", "float32", dims), indices.type(), draw.oneOf(REDUCTIONS))
        .feeding("i", indices)
        .agreesOnTiles();
  }

  private static OnIpuSim lookUp(long index) {
    return OnIpuSim.of(
            """
            input table: float32[3000,64]
            input i: int64[2]
            y = Gather(table, i)
            output y
            """)
        .feeding("i", Tensor.of(new long[] {7, index}, 2));
  }

  @Test
  void theTableIsLaidOutSoThatItDoesNotMove() {
    assertThat(lookUp(-1).agreesOnTiles().total(Cost::exchangeBytes)).isLessThan(4000);
  }

  @Test
  void anIndexOutOfRangeNamesItselfAndTheNode() {
    assertThatThrownBy(() -> lookUp(3000).run())
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("Gather")
        .hasMessageContaining("index 3000 is out of range for an axis of size 3000");
  }
}
