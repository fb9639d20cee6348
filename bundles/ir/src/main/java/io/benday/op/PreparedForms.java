package io.benday.op;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What kernels have made of nodes' attributes. Copies of a node share their attributes, so all of a
 * session's plans share one form, which is dropped once no node has those attributes.
 */
final class PreparedForms {
  private final Map<Key, Object> forms = new ConcurrentHashMap<>();
  private final ReferenceQueue<Attributes> unused = new ReferenceQueue<>();

  <T> T get(OpId op, Attributes attributes, Class<T> kind, Function<Attributes, T> prepare) {
    Key key = new Key(op, attributes, kind, unused);
    Object form = forms.get(key);
    if (form == null) {
      for (Object gone = unused.poll(); gone instanceof Key stale; gone = unused.poll()) {
        forms.remove(stale);
      }
      form = forms.computeIfAbsent(key, _ -> prepare.apply(attributes));
    }
    return kind.cast(form);
  }

  /** Compares attributes by identity, since their content may be millions of numbers. */
  private static final class Key extends WeakReference<Attributes> {
    private final OpId op;
    private final Class<?> kind;
    private final int hash;

    Key(OpId op, Attributes attributes, Class<?> kind, ReferenceQueue<Attributes> queue) {
      super(attributes, queue);
      this.op = op;
      this.kind = kind;
      this.hash = System.identityHashCode(attributes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key
          && hash == key.hash
          && refersTo(key.get())
          && op.equals(key.op)
          && kind.equals(key.kind);
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }
}
