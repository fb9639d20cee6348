package io.benday.testkit;

import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Value;
import java.util.regex.Pattern;

/** Completes the text of an expected graph with what it leaves out of the original. */
final class ExpectedGraph {
  private static final String NAME = "(\"([^\"\\\\]|\\\\.)*\"|[^\\s:]+)";
  private static final Pattern HEAD =
      Pattern.compile("(?:input|constant|variable|state|capture|output|update) " + NAME);

  private ExpectedGraph() {}

  static Graph parse(String text, Graph original) {
    StringBuilder whole = new StringBuilder(text).append('\n');
    for (String line : GraphText.print(original).lines().toList()) {
      var head = HEAD.matcher(line);
      if (head.lookingAt() && !restates(text, line, Pattern.quote(head.group(1)))) {
        whole.append(line).append('\n');
      }
    }
    Graph expected = GraphText.parse(whole.toString());
    expected.sources(Value.Kind.CONSTANT).stream()
        .filter(constant -> !constant.isUsed())
        .forEach(expected::remove);
    return expected;
  }

  private static boolean restates(String text, String line, String name) {
    String keyword = line.substring(0, line.indexOf(' '));
    String start =
        keyword.equals("output") || keyword.equals("update")
            ? keyword + " +"
            : "((input|constant|variable|state|capture) +)?";
    return Pattern.compile("(?m)^\\s*" + start + name + "(?![\\w./])").matcher(text).find();
  }
}
