package dev.yarnmend.report;

import dev.yarnmend.config.Secrets;
import dev.yarnmend.restart.RolloutListener;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Consumer;

/** Shows how a rollout is getting on: as one redrawn bar on a terminal, else as lines for a log. */
public final class RolloutProgress implements RolloutListener {
  private static final int BAR_CELLS = 20;

  /** A bar that wrapped could not be redrawn. */
  private static final int BAR_LINE = 79;

  private static final String ERASE_LINE = "\r\u001b[K";

  private final PrintWriter err;
  private final boolean bar;
  private final Consumer<String> listener;
  private String step = "";
  private String waitingFor = "";
  private int done;
  private int total;
  private boolean drawn;

  /** The listener hears of the step under way, at its start and throughout its waits. */
  public RolloutProgress(PrintWriter err, boolean bar, Consumer<String> listener) {
    this.err = err;
    this.bar = bar;
    this.listener = listener;
  }

  @Override
  public void step(int behind, int inAll, String text) {
    done = behind;
    total = inAll;
    step = text;
    waitingFor = "";
    show("step " + (done + 1) + " of " + total + ": " + step);
    listener.accept(step);
  }

  /** A log gets each reason once. */
  @Override
  public void waiting(String reason) {
    if (!reason.equals(waitingFor)) {
      waitingFor = reason;
      show("  waiting: " + reason);
    }
    listener.accept(step.isEmpty() ? reason : step);
  }

  @Override
  public void say(String line) {
    finish();
    err.println(clean(line));
    err.flush();
  }

  /** Takes the bar away. */
  @Override
  public void finish() {
    if (drawn) {
      err.print(ERASE_LINE);
      err.flush();
      drawn = false;
    }
  }

  private void show(String line) {
    if (!bar || total == 0) {
      say(Instant.now().truncatedTo(ChronoUnit.SECONDS) + " " + line);
      return;
    }
    StringBuilder text = new StringBuilder("[");
    for (int cell = 0; cell < BAR_CELLS; cell++) {
      text.append(cell < BAR_CELLS * done / total ? '#' : '-');
    }
    text.append("] ").append(done + 1).append('/').append(total).append(' ').append(clean(step));
    err.print(ERASE_LINE + text.substring(0, Math.min(text.length(), BAR_LINE)));
    err.flush();
    drawn = true;
  }

  private static String clean(String text) {
    return Terminal.inert(Secrets.mask(text));
  }
}
