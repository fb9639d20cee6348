package io.benday.session.run;

/** Tells a call, which has changed nothing, to start again on the session's next device. */
final class Superseded extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Superseded() {
    super(null, null, false, false);
  }
}
