package io.benday.transforms.inplace;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Holds the symbolic analysis to lists of every element's address. */
class LayoutsTest {
  private static final int TENSORS = 12;
  private static final long PADDING = -1;

  private final List<Shape> shapes = new ArrayList<>();
  private final List<List<Link>> links = new ArrayList<>();

  private int add(Shape shape, Link... own) {
    shapes.add(shape);
    links.add(List.of(own));
    return shapes.size() - 1;
  }

  private ElementMap dense(int tensor) {
    return ElementMap.dense(shapes.get(tensor));
  }

  private int view(int source, ElementMap map) {
    return add(map.shape(), new Link.Whole(source, map));
  }

  private int join(int axis, long gap, int first, int second) {
    long one = shapes.get(first).dim(axis);
    long other = shapes.get(second).dim(axis);
    Shape shape = shapes.get(first).withDim(axis, one + gap + other);
    ElementMap whole = ElementMap.dense(shape);
    return add(
        shape,
        new Link.Part(first, shape, whole.slice(axis, 0, one, 1)),
        new Link.Part(second, shape, whole.slice(axis, one + gap, other, 1)));
  }

  private void addRandom(Random random) {
    int source = random.nextInt(shapes.size());
    Shape shape = shapes.get(source);
    int axis = random.nextInt(shape.rank());
    switch (random.nextInt(7)) {
      case 0 -> {
        List<Long> axes = new ArrayList<>(LongStream.range(0, shape.rank()).boxed().toList());
        Collections.shuffle(axes, random);
        view(source, dense(source).permute(axes.stream().mapToLong(a -> a).toArray()));
      }
      case 1 -> {
        long rows =
            LongStream.of(random.nextInt(2, 7), 2, 1)
                .filter(n -> shape.size() % n == 0)
                .findFirst()
                .orElseThrow();
        view(source, ElementMap.dense(Shape.of(rows, shape.size() / rows)));
      }
      case 2 -> {
        Shape frame = shape.withDim(axis, 1);
        List<Integer> fitting = new ArrayList<>();
        for (int other = 0; other < shapes.size(); other++) {
          Shape theirs = shapes.get(other);
          if (theirs.rank() == shape.rank() && theirs.withDim(axis, 1).equals(frame)) {
            fitting.add(other);
          }
        }
        join(axis, random.nextInt(2), source, fitting.get(random.nextInt(fitting.size())));
      }
      case 3 -> view(source, ElementMap.broadcast(shape, Shape.of(2).concat(shape)));
      default -> {
        long start = random.nextLong(shape.dim(axis));
        long step = random.nextInt(1, 4) * (random.nextBoolean() ? 1L : -1L);
        long most = 1 + (step > 0 ? shape.dim(axis) - 1 - start : start) / Math.abs(step);
        view(source, dense(source).slice(axis, start, 1 + random.nextLong(most), step));
      }
    }
  }

  private List<Set<Long>> addresses() {
    List<long[]> all = new ArrayList<>();
    for (int tensor = 0; tensor < shapes.size(); tensor++) {
      long[] own = new long[(int) shapes.get(tensor).size()];
      long base = (long) tensor << Integer.SIZE;
      boolean linked = !links.get(tensor).isEmpty();
      Arrays.setAll(own, index -> linked ? PADDING : base + index);
      for (Link link : links.get(tensor)) {
        long[] source = all.get(link.source());
        switch (link) {
          case Link.Whole whole -> {
            PrimitiveIterator.OfLong indices = whole.map().indices();
            Arrays.setAll(own, _ -> source[(int) indices.nextLong()]);
          }
          case Link.Part part -> {
            PrimitiveIterator.OfLong places = part.placement().indices();
            Arrays.stream(source).forEach(address -> own[(int) places.nextLong()] = address);
          }
        }
      }
      all.add(own);
    }
    return all.stream()
        .map(
            own -> Arrays.stream(own).filter(a -> a != PADDING).boxed().collect(Collectors.toSet()))
        .toList();
  }

  private Layouts layouts(long steps) {
    Layouts layouts =
        new Layouts(shapes.stream().mapToLong(Shape::size).toArray(), new Budget(0, steps));
    for (int tensor = shapes.size() - 1; tensor >= 0; tensor--) {
      if (!links.get(tensor).isEmpty()) {
        layouts.propose(Map.of(tensor, links.get(tensor)));
        layouts.settle();
      }
    }
    return layouts;
  }

  @Property(seed = "4", tries = 400)
  void smallTensorsOverlapExactlyWhereTheyShareAnElement(@ForAll long seed) {
    Random random = new Random(seed);
    shapes.clear();
    links.clear();
    add(Shape.of(4, 6));
    add(Shape.of(4, 3, 2));
    while (shapes.size() < TENSORS) {
      addRandom(random);
    }
    List<Set<Long>> addresses = addresses();
    Layouts layouts = layouts(Long.MAX_VALUE);

    for (int one = 0; one < TENSORS; one++) {
      for (int other = 0; other < one; other++) {
        assertThat(layouts.mayOverlap(one, other))
            .as("%d and %d of %s", one, other, links)
            .isEqualTo(!Collections.disjoint(addresses.get(one), addresses.get(other)));
      }
    }
  }

  @Test
  void theCostDoesNotGrowWithTheTensors() {
    long side = 1_000_000;
    int x = add(Shape.of(side, side));
    int evenColumns = view(x, dense(x).slice(1, 0, side / 2, 2));
    int oddColumns = view(x, dense(x).slice(1, side - 1, side / 2, -2));
    int turned = view(x, dense(x).permute(1, 0));
    int flat = view(turned, ElementMap.dense(Shape.of(side * side)));
    int inColumnThree = view(flat, dense(flat).slice(0, 3 * side + 5, 100, 7));
    int acrossColumns = view(flat, dense(flat).slice(0, side - 5, 1000 * side, 1));
    int lastColumn = view(x, dense(x).slice(1, side - 1, 1, 1));
    int both = join(1, 0, evenColumns, oddColumns);
    int left = view(both, dense(both).slice(1, 0, side / 2, 1));
    Layouts layouts = layouts(200);

    assertThat(layouts.mayOverlap(evenColumns, oddColumns)).isFalse();
    assertThat(layouts.mayOverlap(inColumnThree, evenColumns)).isFalse();
    assertThat(layouts.mayOverlap(inColumnThree, oddColumns)).isTrue();
    assertThat(layouts.mayOverlap(acrossColumns, inColumnThree)).isTrue();
    assertThat(layouts.mayOverlap(acrossColumns, lastColumn)).isFalse();
    assertThat(layouts.mayOverlap(left, oddColumns)).isFalse();
    assertThat(layouts.mayOverlap(left, evenColumns)).isTrue();
  }

  @Test
  void aRegionTooRaggedToFollowIsTakenToCoverAll() {
    int x = add(Shape.of(1009, 1013));
    int turned = view(x, dense(x).permute(1, 0));
    int flat = view(turned, ElementMap.dense(Shape.of(1009 * 1013)));
    int ragged = view(flat, dense(flat).slice(0, 0, 2000, 500));
    int untouched = view(x, dense(x).slice(1, 1012, 1, 1));

    assertThat(addresses().get(ragged)).doesNotContainAnyElementsOf(addresses().get(untouched));
    assertThat(layouts(1000).mayOverlap(ragged, untouched)).isTrue();
  }
}
