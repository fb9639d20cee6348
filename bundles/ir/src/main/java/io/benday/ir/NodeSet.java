package io.benday.ir;

import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/** An ordered set that takes next to no memory while empty, as most nodes' constraints are. */
final class NodeSet implements Iterable<Node> {
  private static final SequencedSet<Node> NONE =
      Collections.unmodifiableSequencedSet(new LinkedHashSet<>());

  private @Nullable SequencedSet<Node> members;

  void add(Node node) {
    if (members == null) {
      members = LinkedHashSet.newLinkedHashSet(1);
    }
    members.add(node);
  }

  void remove(Node node) {
    if (members != null) {
      members.remove(node);
    }
  }

  boolean contains(Node node) {
    return members != null && members.contains(node);
  }

  int size() {
    return members == null ? 0 : members.size();
  }

  SequencedSet<Node> view() {
    return members == null ? NONE : Collections.unmodifiableSequencedSet(members);
  }

  @Override
  public Iterator<Node> iterator() {
    return members == null ? Collections.emptyIterator() : members.iterator();
  }
}
