package shale.backend.common.mir;

import java.util.List;

/**
 * What the shared phases know about a target's state.
 *
 * @param flags the resources that are condition flags
 * @param executionMask the resource that decides which lanes a copy between registers of the lanes' path writes
 */
public record Machine(List<RegisterFile> files, int flags, int executionMask) {
    public Machine {
        files = List.copyOf(files);
    }
}
