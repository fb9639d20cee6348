package io.benday.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidModelException;
import io.benday.tensor.Tensor;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphTextTest {
  private static final String EVERYTHING =
      """
      format 1
      graph "a \\"name\\""
      input x: float32[batch,?,"two words",rows=3]
      input gain: float64[n] = float64[1]{0.1}
      input list: optional<sequence<map<string,int8[*]>>>
      constant odd: float32[5] = [NaN, Infinity, -Infinity, -0.0, 1.4E-45]
      constant "1:0": uint64[1] = [18446744073709551615]
      constant words: string[2] = ["a, #b]", "\\n\\u0001"]
      variable w: float16[] = [0.5]
      state "_": bool[2] = [true, false]
      opset 13
      a: int64[2], output = Split(x, _, "1:0") axis=-1 f=2.0 fs=[1.0,NaN] is=[] none=floats[] s="é"
      b = com.example::Cube@3(a) k=type(sequence<?>) ss=["a"] t=int32[0]{} z=strings[]
      c = If("_") then=graph {
        capture a: ?
        opset 21
        inner = Neg(a)
        output inner
      } @captures=[a] @name="choice" @role=backward @ipu=1 @stage=2 @priority=-0.5
      () = Print(c)
      order a before 3
      order b before c
      output c
      output renamed: float32[2] = b
      update w = output
      """;

  @Test
  void printsWhatItRead() {
    assertThat(GraphText.print(GraphText.parse(EVERYTHING))).isEqualTo(EVERYTHING);
  }

  @Test
  void readsEachPartForWhatItIs() {
    Graph graph = GraphText.parse(EVERYTHING);
    Node split = graph.nodes().getFirst();
    assertThat(split.op()).isEqualTo(OpId.onnx("Split").since(13));
    assertThat(split.hasInput(1)).isFalse();
    assertThat(split.attributes().getFloat("f")).isEqualTo(2);
    assertThat(graph.value("x").shape().label(3)).contains("rows");
    assertThat(graph.value("gain").initializer().orElseThrow().getDouble(0)).isEqualTo(0.1);
    assertThat(graph.value("_").kind()).isEqualTo(Value.Kind.STATE);
    assertThat(graph.nodes().get(2).settings().role()).isEqualTo(Role.BACKWARD);
  }

  @Property(seed = "1")
  void anyNameAndNumberSurvive(@ForAll String name, @ForAll int bits) {
    Graph graph = new Graph();
    Tensor number = Tensor.of(new float[] {Float.intBitsToFloat(bits)});
    Value constant = graph.addConstant(name, number);
    graph.addNode(
        new OpId(name, name, 1),
        Attributes.NONE.with(name, name),
        List.of(constant),
        List.of(name + "'"));
    Graph read = GraphText.parse(GraphText.print(graph));
    assertThat(read.value(name).constant().orElseThrow().toFloatArray())
        .containsExactly(number.toFloatArray());
    assertThat(read.nodes().getFirst().attributes().getString(name)).isEqualTo(name);
    assertThat(read.nodes().getFirst().op()).isEqualTo(new OpId(name, name, 1));
  }

  @Test
  void aSummaryLeavesOutOnlyLargeData() {
    Graph graph = new Graph();
    graph.addConstant("small", Tensor.of(new long[] {7}));
    graph.addConstant("large", Tensor.of(new float[100]));
    String summary = GraphText.summarise(graph);
    assertThat(summary).contains("small: int64[1] = [7]", "large: float32[100] = [...]");
    assertThatThrownBy(() -> GraphText.parse(summary)).hasMessageContaining("leaves the data out");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          y = Neg(z)                           | column 9: no value is named 'z'
          y = Neg(x                            | column 10: expected ',' or ')', but the line ends
          x = Neg(x)                           | column 1: 'x' is defined twice
          input z: f32[2]                      | column 10: expected an element type
          input z: float32[-2]                 | column 18: expected a size
          constant c: int8[1] = [200]          | column 24: 200 does not fit int8
          constant c: int8[99999999999] = [1]  | column 34: int8[99999999999] needs 99999999999
          constant c: int8[?] = [1]            | column 24: data needs a type
          y = Neg(x) a=1 a=2                   | column 16: attribute 'a' is given twice
          y = Neg(x) a="open                   | column 19: the string has no closing quote
          y = Neg(x) @colour=1                 | column 13: 'colour' is no setting
          update x = x                         | column 8: 'x' is no variable
          inputs z: ?                          | column 1: 'inputs' is no keyword
          format 2                             | column 8: format 2 needs another version
          """)
  void saysWhereAFaultIs(String statement, String message) {
    assertThatThrownBy(() -> GraphText.parse("input x: float32[2] # fine\n" + statement))
        .isInstanceOf(InvalidModelException.class)
        .hasMessageStartingWith("line 2, " + message);
  }
}
