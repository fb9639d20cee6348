package io.benday.ops.linear;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class EinsumTest {
  private static final Tensor A = Tensor.of(new float[] {1, 2, 3, 4}, 2, 2);
  private static final Tensor B = Tensor.of(new float[] {5, 6, 7, 8}, 2, 2);

  private static OpCheck einsum(String equation) {
    return OpCheck.of("Einsum").with("equation", equation);
  }

  @Test
  void contractsTwoOrMoreInputs() {
    einsum("ij, jk -> ki").on(A, B).gives(Tensor.of(new float[] {19, 43, 22, 50}, 2, 2));
    einsum("i,ij,j")
        .on(Tensor.of(new float[] {1, 1}), A, Tensor.of(new float[] {1, 10}))
        .gives(Tensor.scalar(DataType.FLOAT32, 64));
    einsum("i,j")
        .on(Tensor.of(new float[] {1, 2}), Tensor.of(new float[] {1, 10}))
        .gives(Tensor.of(new float[] {1, 10, 2, 20}, 2, 2));
  }

  @Test
  void anImplicitResultIsInAlphabeticalOrder() {
    einsum("ji").on(A).gives(Tensor.of(new float[] {1, 3, 2, 4}, 2, 2));
  }

  @Test
  void aRepeatedLabelTakesTheDiagonal() {
    einsum("ii")
        .on(Tensor.of(new float[] {1, Float.NaN, Float.NaN, 4}, 2, 2))
        .gives(Tensor.scalar(DataType.FLOAT32, 5));
    einsum("iji->ji")
        .on(Tensor.of(new float[] {0, 1, 2, 3, 4, 5, 6, 7}, 2, 2, 2))
        .gives(Tensor.of(new float[] {0, 5, 2, 7}, 2, 2));
  }

  @Test
  void anEllipsisBroadcasts() {
    einsum("...i,...i->...")
        .on(Tensor.of(new float[] {1, 0, 0, 1}, 2, 1, 2), B)
        .gives(Tensor.of(new float[] {5, 7, 6, 8}, 2, 2));
  }

  @Test
  void keepsAnUnknownBatch() {
    einsum("bqd,bkd->bqk").onTypes("float32[?,2,4]", "float32[?,3,4]").infers("float32[?,2,3]");
  }

  @Test
  void rejectsMisfits() {
    einsum("ij,jk").onTypes("float32[2,3]", "float32[4,5]").isRejected("[4,5], must have size 3");
    einsum("ijk").on(A).isRejected("does not fit shape [2,2]");
    einsum("ij,jk").on(A).isRejected("2 terms for 1 inputs");
    einsum("ij->k").on(A).isRejected("must come from an input");
    einsum("i.").on(A).isRejected("must be letters");
  }
}
