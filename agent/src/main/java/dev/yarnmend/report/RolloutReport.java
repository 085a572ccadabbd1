package dev.yarnmend.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.restart.RolloutResult;
import dev.yarnmend.target.Daemon;
import java.util.Map;

/**
 * Release 0.1's mutable form of a {@link RolloutResult}.
 *
 * @deprecated use {@link RolloutResult} and {@link RolloutText}
 */
@Deprecated
public final class RolloutReport {
  /** As {@link RolloutResult.Ending}. */
  public enum Ending {
    NOTHING,
    PLANNED,
    DONE,
    MANUAL,
    WAITING,
    RUNNING,
    REFUSED,
    STOPPED,
    UNDONE,
    HALTED
  }

  private RolloutResult result;

  public RolloutReport() {
    this(RolloutResult.EMPTY);
  }

  public RolloutReport(RolloutResult result) {
    this.result = result;
  }

  public void took(RolloutStep step) {
    result = result.took(step.step());
  }

  public void restored(RolloutStep step) {
    result = result.broughtBack(step.step());
  }

  public void undid(int run) {
    result = result.undid(run);
  }

  public void warn(String warning) {
    result = result.warning(warning);
  }

  public void leaveAlone(Map<Daemon, String> reasons) {
    result = result.leaving(reasons);
  }

  public RolloutReport end(Ending how, String clause) {
    result = result.ended(RolloutResult.Ending.valueOf(how.name()), clause);
    return this;
  }

  public Ending ending() {
    return Ending.valueOf(result.ending().name());
  }

  public String message() {
    return result.message();
  }

  public boolean tookSteps() {
    return result.tookSteps();
  }

  public boolean succeeded() {
    return result.succeeded();
  }

  public String toText() {
    return RolloutText.of(result);
  }

  public ObjectNode toJson() {
    return RolloutText.json(result);
  }
}
