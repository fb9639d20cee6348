package io.benday.transforms.inplace;

import io.benday.tensor.ElementMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** A block of a row-major tensor, with a map to where the block's elements lie in another. */
final class Box {
  /** A region that needs more cuts is taken to cover the whole block. */
  private static final int MAX_CUTS = 48;

  private final long[] dims;
  private final long[] corner;
  private final ElementMap map;

  /** Takes the tensor's dimensions, the block's first position, and a map of the block's shape. */
  Box(long[] dims, long[] corner, ElementMap map) {
    this.dims = dims;
    this.corner = corner;
    this.map = map;
  }

  /** Returns where a region's elements lie, leaving out those that are outside the block. */
  List<Region> project(Region region, Budget budget) {
    long[] strides = new long[dims.length];
    Arrays.setAll(strides, map::stride);
    long offset = map.offset() - Coordinates.dot(corner, strides);
    List<Region> images = new ArrayList<>();
    Deque<Region> pieces = new ArrayDeque<>(List.of(region));
    int cuts = 0;
    while (!pieces.isEmpty()) {
      budget.spend(1);
      Coordinates piece = new Coordinates(pieces.pop(), dims);
      List<Region> parts = cutAtRowEnd(piece);
      if (parts.isEmpty() && isOutside(piece)) {
        continue;
      }
      parts = parts.isEmpty() ? cutAtFace(piece) : parts;
      if (parts.isEmpty()) {
        images.add(piece.mapped(offset, strides));
      } else if (++cuts > MAX_CUTS) {
        return List.of(Region.of(map));
      }
      pieces.addAll(parts);
    }
    return images;
  }

  /** Returns no pieces if the region runs past the end of no dimension. */
  private List<Region> cutAtRowEnd(Coordinates piece) {
    for (int dim = dims.length - 1; dim >= 0; dim--) {
      if (piece.highest(dim) >= dims[dim]) {
        return piece.cutAt(dim, dims[dim]);
      }
    }
    return List.of();
  }

  private boolean isOutside(Coordinates piece) {
    for (int dim = 0; dim < dims.length; dim++) {
      if (piece.highest(dim) < corner[dim] || piece.lowest(dim) >= end(dim)) {
        return true;
      }
    }
    return false;
  }

  /** Returns no pieces if the region is all inside the block. */
  private List<Region> cutAtFace(Coordinates piece) {
    for (int dim = 0; dim < dims.length; dim++) {
      if (piece.lowest(dim) < corner[dim]) {
        return piece.cutAt(dim, corner[dim]);
      }
      if (piece.highest(dim) >= end(dim)) {
        return piece.cutAt(dim, end(dim));
      }
    }
    return List.of();
  }

  private long end(int dim) {
    return corner[dim] + map.shape().dim(dim);
  }
}
