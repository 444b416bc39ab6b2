package shale.backend.gcn.finish;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static shale.backend.gcn.mir.GcnInstruction.ABSENT;
import static shale.backend.gcn.mir.Registers.sgpr;
import static shale.backend.gcn.mir.Registers.vgpr;

import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Value;
import shale.backend.gcn.mir.ControlFlow;
import shale.backend.gcn.mir.GcnBuilder;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.mir.Merge;
import shale.backend.gcn.mir.Registers;
import shale.backend.gcn.mir.Resources;
import shale.backend.gcn.mir.SelectedStage;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.service.PassContext;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.SourceFiles;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.abi.FloatMode;
import shale.isa.gcn.abi.GcnCode;
import shale.isa.gcn.abi.StageSettings;

/** Small programs in machine IR, and the exact code that they must become. */
class FinisherTest {
    private static final Constant ZERO = Constant.of32(0);
    private static final Constant ONE = Constant.of32(1);

    private final GcnBuilder builder = new GcnBuilder();
    private final ControlFlow flow = new ControlFlow(builder);
    private final Value buffer = builder.input(sgpr(4), 0);
    private final Value lane = builder.input(vgpr(1), 0);
    private ByteBuffer data = ByteBuffer.allocate(0);
    private int ldsBytes;

    @Test
    void loadsIssueTogetherAndShareOneWait() {
        Value first = builder.value(Opcode.V_NOT_B32, load(0));
        store(builder.value(Opcode.V_XOR_B32, first, load(4)));
        assertCode("""
                buffer_load_dword v1, v0, s[0:3], 0 offen
                buffer_load_dword v2, v0, s[0:3], 0 offen offset:4
                s_waitcnt vmcnt(0)
                v_not_b32_e32 v1, v1
                v_xor_b32_e32 v1, v1, v2
                buffer_store_dword v1, v0, s[0:3], 0 offen
                s_endpgm
                """);
    }

    @Test
    void takesTheShortestEncodings() {
        Value scale = builder.copy(sgpr(1), Constant.of32(1000));
        Value sum = builder.value(Opcode.V_SUB_F32, lane, scale);
        store(builder.value(Opcode.V_MAD_F32, lane, scale, sum));
        assertCode("""
                s_movk_i32 s4, 0x3e8
                v_subrev_f32_e32 v1, s4, v0
                v_mac_f32_e32 v1, s4, v0
                buffer_store_dword v1, v0, s[0:3], 0 offen
                s_endpgm
                """);
    }

    @Test
    void aShortArmNeedsNoBranchAndAnEmptyOneNothing() {
        Value before = builder.value(Opcode.V_NOT_B32, lane);
        flow.beginDivergentIf(builder.value(Opcode.V_CMP_EQ_U32, ONE, lane), List.of(Merge.of(vgpr(1))));
        flow.endArm(builder.value(Opcode.V_XOR_B32, ONE, before));
        flow.beginElse();
        flow.endArm(before);
        store(flow.endIf()[0]);
        assertCode("""
                v_not_b32_e32 v1, v0
                v_cmp_eq_u32_e32 vcc, 1, v0
                s_and_saveexec_b64 s[4:5], vcc
                v_xor_b32_e32 v1, 1, v1
                s_mov_b64 exec, s[4:5]
                buffer_store_dword v1, v0, s[0:3], 0 offen
                s_endpgm
                """);
    }

    @Test
    void aDivergentBreakIsOneComparison() {
        List<Merge> counter = List.of(Merge.of(vgpr(1)));
        Operand count = flow.beginLoop(counter, new Operand[] {ZERO}, counter)[0];
        Value next = builder.value(Opcode.V_ADD_U32, ONE, count);
        flow.beginDivergentIf(builder.value(Opcode.V_CMP_GE_U32, next, lane), List.of());
        flow.breakLoop(next);
        flow.beginElse();
        flow.endArm();
        flow.endIf();
        flow.continueLoop(next);
        store(flow.endLoop()[0]);
        assertCode("""
                s_mov_b64 s[4:5], exec
                v_mov_b32_e32 v1, 0
                .Lcompute_8:
                v_add_u32_e32 v1, 1, v1
                v_cmpx_lt_u32_e32 vcc, v1, v0
                s_cbranch_execnz .Lcompute_8
                s_mov_b64 exec, s[4:5]
                buffer_store_dword v1, v0, s[0:3], 0 offen
                s_endpgm
                """);
    }

    @Test
    void padsBetweenALaneReadAndTheMemoryAccessThatUsesIt() {
        builder.emit(Opcode.BUFFER_STORE_DWORD, ABSENT, lane, buffer, builder.value(Opcode.V_READFIRSTLANE_B32, lane));
        assertCode("""
                v_readfirstlane_b32 s4, v0
                s_nop 4
                buffer_store_dword v0, off, s[0:3], s4
                s_endpgm
                """);
    }

    @Test
    void aFenceWaitsOnlyForItsOwnMemory() {
        store(lane);
        builder.emit(Opcode.DS_WRITE_B32, lane, lane);
        builder.fence(Resources.SHARED);
        builder.emit(Opcode.S_BARRIER);
        builder.fence(Resources.SHARED);
        assertCode("""
                buffer_store_dword v0, v0, s[0:3], 0 offen
                ds_write_b32 v0, v0
                s_waitcnt lgkmcnt(0)
                s_barrier
                s_endpgm
                """);
    }

    @Test
    void wholeWaveNeighboursShareOneChangeOfExec() {
        Value first = builder.newValue(Registers.wholeWave(1));
        Value second = builder.newValue(Registers.wholeWave(1));
        builder.emitInto(first, Opcode.V_MOV_B32, ONE).inWholeWave();
        builder.emitInto(second, Opcode.V_NOT_B32, first).inWholeWave();
        store(builder.copy(vgpr(1), second));
        assertCode("""
                s_or_saveexec_b64 s[4:5], -1
                v_mov_b32_e32 v2, 1
                v_not_b32_e32 v2, v2
                s_mov_b64 exec, s[4:5]
                v_mov_b32_e32 v1, v2
                buffer_store_dword v1, v0, s[0:3], 0 offen
                s_endpgm
                """);
    }

    @Test
    void branchesOutOfReachBecomeJumps() {
        flow.beginLoop(List.of(), new Operand[0], List.of());
        flow.beginDivergentIf(builder.value(Opcode.V_CMP_EQ_U32, ONE, load(0)), List.of());
        flow.breakLoop();
        flow.beginElse();
        flow.endArm();
        flow.endIf();
        for (int i = 0; i < 17_000; i++) {
            store(lane);
        }
        flow.continueLoop();
        flow.endLoop();
        assertEquals(
                """
                s_mov_b64 s[4:5], exec
                buffer_load_dword v1, v0, s[0:3], 0 offen
                s_waitcnt vmcnt(0)
                v_cmpx_ne_u32_e32 vcc, 1, v1
                s_cbranch_execnz .Lcompute_2c
                s_getpc_b64 s[8:9]
                s_add_u32 s8, s8, 0x21364
                s_addc_u32 s9, s9, 0
                s_setpc_b64 s[8:9]
                .Lcompute_2c:
                s_getpc_b64 s[8:9]
                s_add_u32 s8, s8, 0xfffdec94
                s_addc_u32 s9, s9, -1
                s_setpc_b64 s[8:9]
                s_endpgm
                """,
                finish().listing(Set.of())
                        .replaceAll("(?m)^ *buffer_store.*\n", "")
                        .replaceAll("(?m)^ +", ""));
    }

    @Test
    void constantDataIsWhereItsAddressPoints() {
        data = ByteBuffer.wrap(new byte[] {42, 0, 0, 0});
        store(builder.copy(vgpr(1), builder.value(Opcode.S_LOAD_DWORD, builder.constantData())));
        ByteBuffer code = ByteBuffer.wrap(finish().bytes()).order(ByteOrder.LITTLE_ENDIAN);
        int afterGetPc = Integer.BYTES;
        assertEquals(42, code.getInt(afterGetPc + code.getInt(afterGetPc + Integer.BYTES)));
    }

    @Test
    void tooMuchSharedMemoryIsAnError() {
        ldsBytes = Chip.LDS_LIMIT + 4;
        String message = assertThrows(CompileException.class, this::finish).getMessage();
        assertTrue(message.contains("needs 65540 bytes of shared memory, but gfx900 allows it 65536"), message);
    }

    private Value load(int offset) {
        return access(Opcode.BUFFER_LOAD_DWORD, ABSENT)
                .set(Field.IMMEDIATE, offset)
                .value();
    }

    private void store(Operand value) {
        access(Opcode.BUFFER_STORE_DWORD, value);
    }

    private GcnInstruction access(Opcode opcode, Operand value) {
        return builder.emit(opcode, lane, value, buffer, ZERO).set(Field.OFFSET_ENABLED, true);
    }

    private void assertCode(String expected) {
        assertEquals(expected, finish().listing(Set.of()).replaceAll("(?m)^ +", ""));
    }

    private GcnCode finish() {
        flow.end();
        StageSettings settings = new StageSettings.Compute(64, 1, 1, 1);
        SelectedStage stage = new SelectedStage(
                builder.finish(), FloatMode.DEFAULT, List.of(), List.of(), settings, ldsBytes, 0, data);
        return Finisher.finish(scratch -> stage, Chip.GFX900, new Shader(Stage.COMPUTE, new SourceFiles()), context());
    }

    /** Optimizes and validates, with a budget of 100 registers. */
    private static PassContext context() {
        return (PassContext) Proxy.newProxyInstance(
                PassContext.class.getClassLoader(),
                new Class<?>[] {PassContext.class},
                (proxy, method, arguments) -> method.getReturnType() == int.class ? (Object) 100 : (Object) true);
    }
}
