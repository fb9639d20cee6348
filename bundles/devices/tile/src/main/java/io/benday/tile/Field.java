package io.benday.tile;

/**
 * Connects a vertex to a tensor. Unless that lies in one piece on the vertex's tile, the vertex
 * gets a buffer there, which an exchange fills before it runs or empties afterwards.
 */
public final class Field {
  final TileTensor tensor;
  final boolean reads;
  final boolean writes;

  private Field(TileTensor tensor, boolean reads, boolean writes) {
    this.tensor = tensor;
    this.reads = reads;
    this.writes = writes;
  }

  /** The vertex only reads the tensor. */
  public static Field input(TileTensor tensor) {
    return new Field(tensor, /* reads= */ true, /* writes= */ false);
  }

  /** The vertex must write every element. */
  public static Field output(TileTensor tensor) {
    return new Field(tensor, /* reads= */ false, /* writes= */ true);
  }

  /** The vertex reads the tensor, and may write any of it. */
  public static Field inOut(TileTensor tensor) {
    return new Field(tensor, /* reads= */ true, /* writes= */ true);
  }
}
