package io.benday.transforms.inplace;

import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import java.util.List;
import java.util.stream.IntStream;

/** Says that some or all of a tensor's elements are those of its source. Neither is empty. */
sealed interface Link {
  /** Returns the number of the source tensor. */
  int source();

  /** Returns regions of the source that cover what a region of the tensor refers to. */
  List<Region> follow(Region region, Budget budget);

  /** Returns whether two of the tensor's elements may be the same one of the source. */
  boolean mayRepeat();

  /** The tensor is a view: the map says where each of its elements lies in the source. */
  record Whole(int source, ElementMap map) implements Link {
    @Override
    public List<Region> follow(Region region, Budget budget) {
      if (region.equals(Region.whole(map.shape().size()))) {
        return List.of(Region.of(map));
      }
      ElementMap merged = map.coalesce();
      long[] dims = merged.shape().dims();
      return new Box(dims, new long[dims.length], merged).project(region, budget);
    }

    @Override
    public boolean mayRepeat() {
      return Region.mayRepeat(map);
    }
  }

  /** The source lies inside the tensor, which has that shape, where the placement says. */
  record Part(int source, Shape shape, ElementMap placement) implements Link {
    @Override
    public List<Region> follow(Region region, Budget budget) {
      Region all = Region.whole(placement.shape().size());
      if (!region.overlaps(Region.of(placement))) {
        return List.of();
      }
      if (!isBox() || region.equals(Region.whole(shape.size()))) {
        return List.of(all);
      }
      long[] dims = shape.dims();
      long[] corner = Coordinates.digits(placement.offset(), dims);
      return new Box(dims, corner, ElementMap.dense(placement.shape())).project(region, budget);
    }

    @Override
    public boolean mayRepeat() {
      return false;
    }

    private boolean isBox() {
      Shape part = placement.shape();
      long[] strides = shape.strides();
      long[] corner = Coordinates.digits(placement.offset(), shape.dims());
      return part.rank() == shape.rank()
          && IntStream.range(0, strides.length)
              .allMatch(
                  dim ->
                      corner[dim] + part.dim(dim) <= shape.dim(dim)
                          && (part.dim(dim) == 1 || placement.stride(dim) == strides[dim]));
    }
  }
}
