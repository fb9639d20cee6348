package io.benday.itests.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.BendayException;
import io.benday.error.InvalidInputException;
import io.benday.ir.Attributes;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.itests.Hosted;
import io.benday.remote.RemoteBuffer;
import io.benday.session.InferenceSession;
import io.benday.session.Ir;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Test;

/** A model's own remote buffers. {@link RemoteBuffersIT} runs the same under Felix. */
public class RemoteBuffersTest extends Hosted {
  private static final List<String> DEVICES = List.of("cpu", "reference", "ipu-sim");
  private static final float[] RISING = {0, 1, 2, 3};
  private static final float[] FALLING = {7, 6, 5, 4};

  /** Adds x to an entry of buffer 3, and then fails if that entry is beyond a table of two. */
  private static final String TALLY =
      """
      input x: float32[2]
      input entry: int64[]
      constant table: float32[2] = [10, 20]
      old = ai.graphcore::RemoteLoad@1(x, entry) bufferid=3 entries=3
      sum = Add(old, x)
      () = ai.graphcore::RemoteStore@1(sum, entry) bufferid=3
      again = ai.graphcore::RemoteLoad@1(x, entry) bufferid=3
      both = Mul(again, table)
      y = Gather(both, entry)
      output y
      """;

  private static SessionOptions on(String device) {
    return SessionOptions.defaults().withDevice(device);
  }

  private static Node init(Ir ir, String output) {
    Attributes attributes =
        Attributes.NONE
            .with("shape", new long[] {2, 2})
            .with("data_type", 11)
            .with("tensor_type", 0)
            .with("init_type", 1);
    return ir.addNode(OpId.graphcore("Init"), List.of(), List.of(output), attributes);
  }

  private static Node transfer(Ir ir, String type, int buffer, String input, String... outputs) {
    return ir.addNode(
        OpId.graphcore(type),
        List.of(input),
        List.of(outputs),
        Attributes.NONE.with("bufferid", buffer));
  }

  /** Loads two buffers, and stores each one's data in the other. */
  private Ir swap(String device) {
    Ir ir = benday().ir(on(device).with("useHostCopyOps", "true"));
    Node roomA = init(ir, "roomA");
    Node roomB = init(ir, "roomB");
    Node loadA = transfer(ir, "RemoteLoadInplace", 0, "roomA", "a");
    Node loadB = transfer(ir, "RemoteLoadInplace", 1, "roomB", "b");
    Node storeA = transfer(ir, "RemoteStore", 1, "a");
    Node storeB = transfer(ir, "RemoteStore", 0, "b");
    ir.constrain(roomA, roomB);
    ir.constrain(roomA, loadB);
    ir.constrain(roomB, loadA);
    ir.constrain(loadA, loadB);
    ir.constrain(loadA, storeB);
    ir.constrain(loadB, storeA);
    ir.constrain(storeA, storeB);
    return ir;
  }

  /** Loads and stores each of three buffers, with no data passing from a load to a store. */
  private Ir phases(String device) {
    Ir ir = benday().ir(on(device).with("useHostCopyOps", "true"));
    List<Node> inits = IntStream.range(0, 6).mapToObj(i -> init(ir, "room" + i)).toList();
    for (int buffer = 0; buffer < 3; buffer++) {
      String room = "room" + 2 * buffer;
      for (Node node :
          List.of(
              transfer(ir, "RemoteLoad", buffer, room, "loaded" + buffer),
              transfer(ir, "RemoteStore", buffer, room))) {
        ir.setPrunable(node, false);
        inits.forEach(init -> ir.constrain(init, node));
      }
    }
    return ir;
  }

  private static Ir setUp(Ir ir, boolean merged) {
    if (merged) {
      ir.applyTransform("MergeExchange");
    }
    ir.applyTransform("RemoteSetup");
    return ir;
  }

  private static List<Integer> counts(Ir ir) {
    return Stream.of("RemoteLoad", "RemoteLoadInplace", "RemoteStore", "MultiExchange")
        .map(type -> ir.nodesOfType(type).size())
        .toList();
  }

  private static void assertSwaps(Ir ir) {
    try (TrainingSession session = TrainingSession.fromIr(ir)) {
      session.copyToRemoteBuffer("RB_0", 0, Tensor.of(RISING, 2, 2));
      session.copyToRemoteBuffer("RB_1", 0, Tensor.of(FALLING, 2, 2));
      session.step(Map.of());

      assertThat(session.copyFromRemoteBuffer("RB_0", 0).toFloatArray()).isEqualTo(FALLING);
      assertThat(session.copyFromRemoteBuffer("RB_1", 0).toFloatArray()).isEqualTo(RISING);
    }
  }

  private static void assertLandingPads(Ir ir, int pads) {
    try (TrainingSession session = TrainingSession.fromIr(ir)) {
      Map<Integer, RemoteBuffer> buffers = session.prepare(Map.of()).remoteBuffers();

      assertThat(buffers.keySet()).containsExactly(0, 1, 2);
      assertThat(buffers.values()).allMatch(buffer -> buffer.landingPads() == pads);
    }
  }

  private static Map<String, Tensor> adding(float amount, int entry) {
    return Map.of(
        "x",
        Tensor.of(new float[] {amount, amount}),
        "entry",
        Tensor.scalar(DataType.INT64, entry));
  }

  private InferenceSession open(String text, SessionOptions options) {
    return benday().inference(Model.of(GraphText.parse(text)), options);
  }

  @Test
  public void unmergedLoadsAndStoresSwapTwoBuffers() {
    for (String device : DEVICES) {
      Ir ir = setUp(swap(device), /* merged= */ false);

      assertThat(counts(ir)).containsExactly(0, 2, 2, 0);
      assertSwaps(ir);
    }
  }

  @Test
  public void storesOfLoadedDataMergeApartFromTheLoadsAndStillSwap() {
    for (String device : DEVICES) {
      Ir ir = setUp(swap(device), /* merged= */ true);

      assertThat(counts(ir)).containsExactly(0, 0, 0, 2);
      assertSwaps(ir);
    }
  }

  @Test
  public void oneOpThatLoadsAndStoresABufferNeedsTwoLandingPads() {
    for (String device : DEVICES) {
      Ir ir = setUp(phases(device), /* merged= */ true);

      assertThat(counts(ir)).containsExactly(0, 0, 0, 1);
      assertLandingPads(ir, 2);
    }
  }

  @Test
  public void separateLoadsAndStoresShareOneLandingPad() {
    for (String device : DEVICES) {
      Ir ir = setUp(phases(device), /* merged= */ false);

      assertThat(counts(ir)).containsExactly(3, 0, 3, 0);
      assertLandingPads(ir, 1);
    }
  }

  @Test
  public void aModelFileSwapsByTheOrderOfItsNodesAlone() {
    String text =
        """
        roomA = ai.graphcore::Init@1() shape=[2,2] data_type=11 init_type=1
        roomB = ai.graphcore::Init@1() shape=[2,2] data_type=11 init_type=1
        a = ai.graphcore::RemoteLoad@1(roomA) bufferid=0
        b = ai.graphcore::RemoteLoad@1(roomB) bufferid=1
        () = ai.graphcore::RemoteStore@1(a) bufferid=1
        () = ai.graphcore::RemoteStore@1(b) bufferid=0
        """;
    for (String device : DEVICES) {
      Ir ir = benday().prepare(Model.of(GraphText.parse(text)), on(device));

      assertThat(counts(ir)).containsExactly(0, 0, 0, 2);
      assertSwaps(ir);
    }
  }

  @Test
  public void entriesLastFromRunToRunAndAFailedRunStoresNothing() {
    for (String device : DEVICES) {
      try (InferenceSession session = open(TALLY, on(device))) {
        assertThat(session.run(adding(1, 1)).floats()).containsExactly(20);
        assertThat(session.run(adding(2, 1)).floats()).containsExactly(60);
        session.copyToRemoteBuffer("RB_3", 2, Tensor.of(new float[] {8, 9}));

        assertThatThrownBy(() -> session.run(adding(5, 2))).isInstanceOf(BendayException.class);
        assertThat(session.copyFromRemoteBuffer("RB_3", 0).toFloatArray()).containsExactly(0, 0);
        assertThat(session.copyFromRemoteBuffer("RB_3", 1).toFloatArray()).containsExactly(3, 3);
        assertThat(session.copyFromRemoteBuffer("RB_3", 2).toFloatArray()).containsExactly(8, 9);
      }
    }
  }

  @Test
  public void runsThatStoreTakeTurns() {
    try (InferenceSession session = open(TALLY, on("cpu"))) {
      IntStream.range(0, 200).parallel().forEach(_ -> session.run(adding(1, 0)));

      assertThat(session.copyFromRemoteBuffer("RB_3", 0).toFloatArray()).containsExactly(200, 200);
    }
  }

  @Test
  public void wrongNamesEntriesAndTypesAreRefused() {
    try (InferenceSession session = open(TALLY, on("cpu"))) {
      assertThatThrownBy(() -> session.copyFromRemoteBuffer("RB_0", 0))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContainingAll("'RB_0'", "RB_3");
      assertThatThrownBy(() -> session.copyFromRemoteBuffer("RB_3", -1))
          .hasMessageContaining("has entries 0 to 2, so there is no entry -1");
      assertThatThrownBy(() -> session.run(adding(1, 3)))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContainingAll("RemoteLoad", "no entry 3");
      assertThatThrownBy(() -> session.copyToRemoteBuffer("RB_3", 0, Tensor.of(RISING)))
          .hasMessageContaining("holds float32[2], but was given float32[4]");
      assertThatThrownBy(() -> session.copyToRemoteBuffer("RB_3", 0, Tensor.of(new int[2])))
          .hasMessageContaining("was given int32[2]");
    }
  }

  @Test
  public void aBufferOfOpenShapeTakesThatOfItsFirstStore() {
    String delay =
        """
        input x: float32[n]
        y = ai.graphcore::RemoteLoad@1(x) bufferid=0
        () = ai.graphcore::RemoteStore@1(x) bufferid=0
        output y
        """;
    try (InferenceSession session = open(delay, on("cpu"))) {
      assertThat(session.run(RISING).floats()).containsExactly(0, 0, 0, 0);
      assertThat(session.run(FALLING).floats()).isEqualTo(RISING);
      assertThatThrownBy(() -> session.run(new float[3]))
          .hasMessageContaining("holds float32[4], not float32[3]");
    }
  }

  @Test
  public void aStepStoresButEvaluatingDoesNot() {
    String text =
        """
        input x: float32[1,1]
        constant w: float32[1,1] = [2]
        h = MatMul(x, w)
        before = ai.graphcore::RemoteLoad@1(h) bufferid=0
        () = ai.graphcore::RemoteStore@1(h) bufferid=0
        y = Add(h, before)
        output y
        """;
    Map<String, Tensor> batch =
        Map.of("x", Tensor.of(new float[] {3}, 1, 1), "t", Tensor.of(new float[] {5}, 1, 1));
    try (TrainingSession session =
        benday().training(Model.of(GraphText.parse(text)), Loss.mse("t"), Optimizer.sgd(0.25))) {
      session.step(batch);

      // The gradient is 2 * (6 - 5) * 3, so w becomes 0.5, and y is 1.5 + 6.
      assertThat(session.evaluate(batch).loss()).isEqualTo(6.25);
      assertThat(session.copyFromRemoteBuffer("RB_0", 0).toFloatArray()).containsExactly(6);
    }
  }

  @Test
  public void hostCopiesAreNodesAndChangeNoResult() {
    String text =
        """
        input a: float32[2]
        input b: float32[2]
        y = Sub(a, b)
        output y
        """;
    for (String device : DEVICES) {
      SessionOptions options = on(device).with("useHostCopyOps", "true");
      Ir ir = benday().prepare(Model.of(GraphText.parse(text)), options);

      assertThat(ir.schedule().stream().map(Node::typeName).filter(type -> !type.startsWith("Sub")))
          .containsExactly("MultiExchange", "HostStore");
      try (InferenceSession session = InferenceSession.fromIr(ir)) {
        Map<String, Tensor> inputs =
            Map.of("a", Tensor.of(new float[] {5, 7}), "b", Tensor.of(new float[] {1, 2}));

        assertThat(session.run(inputs).floats()).containsExactly(4, 5);
        assertThat(inputs.get("a").toFloatArray()).containsExactly(5, 7);
      }
    }
  }

  @Test
  public void randomTransfersDoWhatTheirWrittenOrderSays() {
    for (int seed = 0; seed < 40; seed++) {
      RandomTransfers program = new RandomTransfers(seed);
      SessionOptions options =
          on(DEVICES.get(seed % 2)).with("useHostCopyOps", Boolean.toString(seed % 3 == 0));
      try (InferenceSession session = benday().inference(program.model(), options)) {
        program.check(session);
      }
    }
  }
}
