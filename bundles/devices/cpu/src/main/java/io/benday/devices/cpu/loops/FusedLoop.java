package io.benday.devices.cpu.loops;

import io.benday.devices.cpu.loops.VectorCode.Local;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A whole program of {@link Term}s as one vector loop, in which only inputs and results touch
 * memory. It is made for the program's form alone, so sizes and constants share it.
 */
public final class FusedLoop {
  /** The written form. */
  interface Code {
    void run(float[][] arrays, int[] at, int count);
  }

  /** Any input is {@link #STREAM}, or {@link #SCALAR} if it is one number, as any literal is. */
  private record Form(List<Term> terms, List<Integer> results) {}

  private static final Term STREAM = new Term.Input(0);
  private static final Term SCALAR = new Term.Literal(0);

  /** Written classes last as long as the bundle. Later forms go without. */
  private static final int MAX_FORMS = 1024;

  /** In vector operations. The JIT refuses a method much longer, and gains little on one. */
  private static final int MAX_LENGTH = 250;

  private static final int EXERCISE_VECTORS = 32;
  private static final Map<Form, FusedLoop> KNOWN = new ConcurrentHashMap<>();

  private final Form form;
  final Tiered<Code> code;

  private FusedLoop(Form form) {
    this.form = form;
    int lanes = Simd.TILES.lanes();
    float[][] arrays = new float[form.terms.size()][];
    int[] at = new int[arrays.length];
    Arrays.fill(arrays, new float[EXERCISE_VECTORS * lanes]);
    this.code =
        new Tiered<>(
            () -> VectorCode.implement(Code.class, "Fused", this::write),
            (loop, turn) -> loop.run(arrays, at, (1 + turn % EXERCISE_VECTORS) * lanes));
  }

  /** Takes, for each term, whether it is the same number for every element. */
  public static Optional<FusedLoop> of(List<Term> terms, boolean[] scalar, List<Integer> results) {
    if (terms.stream().mapToInt(FusedLoop::length).sum() > MAX_LENGTH) {
      return Optional.empty();
    }
    List<Term> general = new ArrayList<>();
    for (Term term : terms) {
      general.add(!term.reads().isEmpty() ? term : scalar[general.size()] ? SCALAR : STREAM);
    }
    Form form = new Form(general, List.copyOf(results));
    return Optional.ofNullable(
        KNOWN.size() < MAX_FORMS ? KNOWN.computeIfAbsent(form, FusedLoop::new) : KNOWN.get(form));
  }

  private static int length(Term term) {
    if (!(term instanceof Term.Apply apply)) {
      return 3;
    }
    return switch (apply.function()) {
      case EXP, LOG, ERF, TANH, GELU, GELU_TANH -> 25;
      default -> 1;
    };
  }

  /**
   * Computes as many elements as fill whole vectors, and returns their number: 0 while the loop is
   * not compiled. Term t, if it is an input or a result, lies in {@code arrays[t]} from {@code
   * at[t]} on.
   */
  public int run(float[][] arrays, int[] at, int count) {
    int whole = count - count % Simd.TILES.lanes();
    Code loop = whole == 0 ? null : code.find((long) whole * form.terms.size());
    if (loop == null) {
      return 0;
    }
    loop.run(arrays, at, whole);
    return whole;
  }

  private void write(VectorCode code) {
    Local allArrays = code.nextParameter();
    Local allStarts = code.nextParameter();
    Local count = code.nextParameter();
    int size = form.terms.size();
    Local[] arrays = new Local[size];
    Local[] starts = new Local[size];
    Local[] values = new Local[size];
    for (int t = 0; t < size; t++) {
      if (form.terms.get(t).reads().isEmpty() || form.results.contains(t)) {
        arrays[t] = code.newReference(code.arrayAt(allArrays, t));
        starts[t] = code.newInt(code.intAt(allStarts, t));
      }
      if (form.terms.get(t) instanceof Term.Literal) {
        values[t] = code.newReference(code.broadcast(code.element(arrays[t], starts[t])));
      }
    }
    PrimitiveWriter primitives = new PrimitiveWriter(code);
    Local i = code.newInt(code.constant(0));
    code.loop(
        i,
        count,
        Simd.TILES.lanes(),
        () -> {
          for (int t = 0; t < size; t++) {
            values[t] =
                code.newReference(
                    switch (form.terms.get(t)) {
                      case Term.Literal _ -> values[t];
                      case Term.Input _ -> code.load(arrays[t], code.plus(starts[t], i));
                      case Term.Apply(Primitive function, int x, int y) ->
                          primitives.apply(function, values[x], values[y]);
                      case Term.Select(int flag, int x, int y) ->
                          primitives.select(values[flag], values[x], values[y]);
                    });
          }
          // After all loads, which C2 could not move past a store to what may be the same array.
          form.results.forEach(t -> code.store(values[t], arrays[t], code.plus(starts[t], i)));
        });
  }
}
