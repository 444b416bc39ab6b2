package shale.ir.api.service;

import org.osgi.annotation.versioning.ConsumerType;

/** What passes and rewriters share. Both are stateless and thread-safe: state lives in the compile's context. */
@ConsumerType
public interface Step {
    PassInfo info();

    /** Whether this belongs in a target's pipeline, judged from the target's facts. Asked once per pipeline. */
    default boolean appliesTo(Target target) {
        return true;
    }
}
