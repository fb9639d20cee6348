package io.benday.ops.text;

import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Splits each string at a delimiter or at runs of white space, and counts the pieces. */
@Component(service = OpDefinition.class)
public final class StringSplit implements OpDefinition, PlainKernel {
  @Override
  public OpId id() {
    return OpId.onnx("StringSplit").since(20);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(Pieces.type(operands), operands.tensor(0).withDataType(DataType.INT64));
  }

  @Override
  public void evaluate(Invocation call) {
    String delimiter = call.attributes().getString("delimiter", "");
    long given = call.attributes().getInt("maxsplit", -1);
    long splits = given < 0 ? Long.MAX_VALUE : given;
    Pieces pieces =
        new Pieces(
            call,
            text ->
                delimiter.isEmpty() ? words(text.strip(), splits) : at(delimiter, text, splits));
    call.setOutput(0, pieces.padded(""));
    if (call.outputCount() > 1) {
      call.setOutput(1, pieces.counts());
    }
  }

  private static List<String> at(String delimiter, String text, long splits) {
    List<String> pieces = new ArrayList<>();
    int start = 0;
    int end = text.indexOf(delimiter);
    while (end >= 0 && pieces.size() < splits) {
      pieces.add(text.substring(start, end));
      start = end + delimiter.length();
      end = text.indexOf(delimiter, start);
    }
    pieces.add(text.substring(start));
    return pieces;
  }

  private static List<String> words(String text, long splits) {
    List<String> words = new ArrayList<>();
    int start = 0;
    while (start < text.length()) {
      int end = words.size() < splits ? skip(text, start, false) : text.length();
      words.add(text.substring(start, end));
      start = skip(text, end, true);
    }
    return words;
  }

  private static int skip(String text, int start, boolean whiteSpace) {
    int end = start;
    while (end < text.length() && Character.isWhitespace(text.charAt(end)) == whiteSpace) {
      end++;
    }
    return end;
  }
}
