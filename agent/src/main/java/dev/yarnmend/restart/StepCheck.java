package dev.yarnmend.restart;

import dev.yarnmend.target.Daemon;

/** One thing that must hold for a role before its step counts as passed. */
interface StepCheck {
  Answer check(StepChecks.Subject role);

  /** What a check found. */
  final class Answer {
    /** A role that is not yet right is asked again, until restart-timeout fails it. */
    enum Kind {
      PASS,
      NOT_YET,
      FAIL
    }

    static final Answer PASS = new Answer(Kind.PASS, "");

    final Kind kind;

    /** What is wrong, as words that follow the role's name. */
    final String fault;

    private Answer(Kind kind, String fault) {
      this.kind = kind;
      this.fault = fault;
    }

    static Answer notYet(String fault) {
      return new Answer(Kind.NOT_YET, fault);
    }

    static Answer fail(String fault) {
      return new Answer(Kind.FAIL, fault);
    }

    static Answer passIf(boolean holds, String otherwise) {
      return holds ? PASS : notYet(otherwise);
    }

    /** With the role's name in front. */
    Answer of(Daemon daemon) {
      return new Answer(kind, "the " + daemon + " " + fault);
    }
  }
}
