package dev.yarnmend.ambari;

import dev.yarnmend.ambari.standin.AmbariServer;
import dev.yarnmend.ambari.standin.Release;
import org.junit.jupiter.api.Nested;

class AmbariContractIT {
  @Nested
  class Ambari26 extends AmbariContract {
    Ambari26() {
      super(Release.V2_6, AmbariServer.Fault.ERROR);
    }
  }

  @Nested
  class Ambari27LosingReplies extends AmbariContract {
    Ambari27LosingReplies() {
      super(Release.V2_7, AmbariServer.Fault.LOST_REPLY);
    }
  }

  @Nested
  class Ambari30 extends AmbariContract {
    Ambari30() {
      super(Release.V3_0, AmbariServer.Fault.ERROR);
    }
  }
}
