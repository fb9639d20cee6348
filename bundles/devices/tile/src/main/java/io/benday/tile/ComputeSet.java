package io.benday.tile;

import io.benday.device.Cost;
import java.util.ArrayList;
import java.util.List;

/**
 * Vertices that run at the same time. No two may write one element, and none should read what
 * another writes.
 */
public final class ComputeSet {
  record Placed(int tile, Vertex vertex, List<Field> fields) {}

  final String name;
  final List<Placed> vertices = new ArrayList<>();

  final Program program = new Programs.Leaf(whole -> new ComputeStep(whole, this));

  private final TileGraph graph;

  ComputeSet(TileGraph graph, String name) {
    this.graph = graph;
    this.name = name;
  }

  /** Puts a vertex on a tile. {@link Vertex#compute} gets the fields' data in this order. */
  public void add(int tile, Vertex vertex, Field... fields) {
    add(tile, vertex, List.of(fields));
  }

  /**
   * Puts a vertex on a tile, with its fields in a list, which is copied.
   *
   * @throws IllegalArgumentException if the graph has no such tile, or a field is another graph's
   */
  public void add(int tile, Vertex vertex, List<Field> fields) {
    fields.forEach(field -> graph.own(field.tensor));
    vertices.add(new Placed(graph.absolute(tile), vertex, List.copyOf(fields)));
  }

  /** Returns what one run costs with the present tile mappings, so that plans can be compared. */
  public Cost cost() {
    return new ComputeStep(graph, this).costs().stream().reduce(Cost.NONE, Cost::plus);
  }
}
