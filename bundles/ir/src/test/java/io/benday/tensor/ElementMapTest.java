package io.benday.tensor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ElementMapTest {
  @Property(seed = "1", tries = 3000)
  void composesAsIndicesDo(@ForAll long seed) {
    Random random = new Random(seed);
    ElementMap inner = randomView(24, random);
    long[] innerIndices = byFormula(inner);
    ElementMap outer = randomView(innerIndices.length, random);
    long[] expected = Arrays.stream(byFormula(outer)).map(i -> innerIndices[(int) i]).toArray();
    inner.then(outer).ifPresent(both -> assertThat(byFormula(both)).containsExactly(expected));
  }

  @Property(seed = "2", tries = 500)
  void gathersAndScattersWhereItsFormulaSays(@ForAll long seed) {
    ElementMap map = randomView(24, new Random(seed));
    long[] expected = byFormula(map);
    Tensor view = Tensor.zeros(new TensorType(DataType.INT64, map.shape()));
    map.gather(Tensor.of(LongStream.range(0, 24).toArray()), view);
    assertThat(view.toLongArray()).containsExactly(expected);
    long[] scattered = new long[24];
    map.scatter(view, Tensor.of(scattered));
    assertThat(Arrays.stream(expected).allMatch(i -> scattered[(int) i] == i)).isTrue();
    assertThat(byFormula(map.coalesce())).containsExactly(expected);
    assertThat(map.isContiguous())
        .isEqualTo(
            IntStream.range(0, expected.length).allMatch(i -> expected[i] == expected[0] + i));
  }

  @Test
  void composesASplitOfAnAxisButNotAMergeOfPartedOnes() {
    ElementMap transposed = ElementMap.dense(Shape.of(4, 6)).permute(1, 0);
    assertThat(transposed.then(ElementMap.dense(Shape.of(2, 3, 4))))
        .contains(ElementMap.of(Shape.of(2, 3, 4), 0, 3, 1, 6));
    assertThat(transposed.then(ElementMap.dense(Shape.of(24)))).isEmpty();
  }

  @Test
  void anEmptyViewReadsNothing() {
    ElementMap empty = ElementMap.dense(Shape.of(2, 3)).slice(1, 3, 0, 1);
    assertThat(empty.indices().hasNext()).isFalse();
  }

  /** Reshapes, broadcasts, transposes and slices a source of that many elements. */
  private static ElementMap randomView(long size, Random random) {
    List<Long> dims = new ArrayList<>();
    for (long left = size; left > 1 || dims.isEmpty(); ) {
      long dim = 1 + random.nextLong(left);
      if (left % dim == 0) {
        dims.add(dim);
        left /= dim;
      }
    }
    Shape shape = Shape.of(dims.stream().mapToLong(Long::longValue).toArray());
    ElementMap map =
        ElementMap.broadcast(shape, random.nextInt(4) == 0 ? Shape.of(2).concat(shape) : shape);
    List<Long> axes = new ArrayList<>(LongStream.range(0, map.shape().rank()).boxed().toList());
    if (random.nextBoolean()) {
      Collections.shuffle(axes, random);
    }
    map = map.permute(axes.stream().mapToLong(Long::longValue).toArray());
    for (int slices = random.nextInt(3); slices > 0; slices--) {
      int axis = random.nextInt(axes.size());
      long dim = map.shape().dim(axis);
      long start = random.nextLong(dim);
      long step = (1 + random.nextLong(2)) * (random.nextBoolean() ? 1 : -1);
      long room = step > 0 ? dim - 1 - start : start;
      map = map.slice(axis, start, 1 + room / Math.abs(step), step);
    }
    return map;
  }

  private static long[] byFormula(ElementMap map) {
    long[] indices = new long[(int) map.shape().size()];
    for (int element = 0; element < indices.length; element++) {
      indices[element] = map.offset();
      long rest = element;
      for (int axis = map.shape().rank() - 1; axis >= 0; axis--) {
        indices[element] += rest % map.shape().dim(axis) * map.stride(axis);
        rest /= map.shape().dim(axis);
      }
    }
    return indices;
  }
}
