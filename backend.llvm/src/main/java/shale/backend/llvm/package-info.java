/** Writes textual LLVM IR for amdgcn, whose code is launched like that of the GCN backend. */
@NullMarked
package shale.backend.llvm;

import org.jspecify.annotations.NullMarked;
