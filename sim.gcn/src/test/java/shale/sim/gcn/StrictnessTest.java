package shale.sim.gcn;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static shale.isa.gcn.Operands.EXEC;
import static shale.isa.gcn.Operands.VCC;
import static shale.isa.gcn.Operands.ZERO;
import static shale.isa.gcn.Operands.sgpr;
import static shale.isa.gcn.Operands.vgpr;

import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.Operands;
import shale.isa.gcn.WaitCount;
import shale.isa.gcn.abi.FloatMode;
import shale.sim.core.Buffer;
import shale.sim.core.SimulationException;

/** Each rule refuses a program that breaks it, and accepts its nearest neighbour that does not. */
class StrictnessTest {
    @Test
    void aLoadNeedsACountThatCoversIt() {
        IntFunction<TestProgram> waiting = count -> start().load(vgpr(1))
                .load(vgpr(2))
                .control(Opcode.S_WAITCNT, count)
                .add(Opcode.V_MOV_B32, vgpr(3), vgpr(1));
        waiting.apply(1).run(1);
        refused(
                waiting.apply(2),
                "'v_mov_b32_e32 v3, v1' at 0x2c: a wait on vmcnt is missing for 'buffer_load_dword v1,");
    }

    @Test
    void scalarLoadsFinishOutOfOrder() {
        IntFunction<TestProgram> waiting = count -> start().add(Opcode.S_LOAD_DWORD, sgpr(4), sgpr(0))
                .add(Opcode.S_LOAD_DWORD, sgpr(5), sgpr(0))
                .control(Opcode.S_WAITCNT, WaitCount.encode(0, 0, count, Chip.GFX900))
                .move(sgpr(4), 0);
        waiting.apply(0).run(1);
        refused(waiting.apply(1), "lgkmcnt");
    }

    @Test
    void aWaitIsNeededOnPathsThatAreNotTaken() {
        refused(
                start().load(vgpr(1))
                        .control(Opcode.S_CBRANCH_EXECZ, 1)
                        .control(Opcode.S_WAITCNT, 0)
                        .move(vgpr(1), 0),
                "vmcnt");
        refused(start().move(vgpr(1), 0).load(vgpr(1)).control(Opcode.S_CBRANCH_EXECZ, -4), "vmcnt");
    }

    @Test
    void theOtherSideOfABranchWaitsOnlyForItsOwnLanes() {
        otherSide(narrow(start()).load(vgpr(1))).move(vgpr(1), 0).run(2);
        refused(otherSide(narrow(start().load(vgpr(1)))).move(vgpr(1), 0), "vmcnt");
        refused(
                otherSide(narrow(start()).load(vgpr(1)))
                        .add(Opcode.S_MOV_B64, EXEC, sgpr(4))
                        .move(vgpr(1), 0),
                "vmcnt");
    }

    @Test
    void aWideLiteralIsNotARegister() {
        start().load(vgpr(0))
                .add(TestProgram.of(Opcode.S_MOV_B64, sgpr(4)).constant(Field.SRC0, 255))
                .run(1);
    }

    @Test
    void anExportHoldsItsRegisters() {
        refused(
                start().add(TestProgram.of(Opcode.EXP, Operands.NONE, vgpr(0)).set(Field.MASK, 1))
                        .move(vgpr(0), 0),
                "expcnt");
    }

    @Test
    void hazardsNeedTheirWaitStates() {
        Instruction lane = TestProgram.of(Opcode.V_READFIRSTLANE_B32, sgpr(4), vgpr(0));
        Instruction crossLane =
                TestProgram.of(Opcode.V_MOV_B32, vgpr(1), vgpr(0)).format(Format.DPP);
        Instruction setMode =
                TestProgram.of(Opcode.S_SETREG_B32, Operands.NONE, sgpr(1)).set(Field.IMMEDIATE, FloatMode.field(0, 2));
        hazard(lane, 4, TestProgram.of(Opcode.V_READLANE_B32, sgpr(5), vgpr(0), sgpr(4)));
        hazard(
                lane,
                5,
                TestProgram.of(Opcode.BUFFER_LOAD_DWORD, vgpr(1), Operands.NONE, Operands.NONE, sgpr(12), sgpr(4)));
        hazard(TestProgram.of(Opcode.V_MOV_B32, vgpr(0), ZERO), 2, crossLane);
        hazard(TestProgram.of(Opcode.V_CMPX_EQ_U32, VCC, ZERO, vgpr(0)), 5, crossLane);
        hazard(setMode, 2, setMode);
        refused(start().store(Opcode.BUFFER_STORE_DWORDX3, vgpr(0)).move(vgpr(2), 0), "1 wait state after");
    }

    @Test
    void registersMustBeDeclared() {
        refused(start().move(vgpr(16), 0), "only 16 VGPRs");
        refused(start().add(Opcode.S_MOV_B64, sgpr(16), EXEC), "only 16 SGPRs");
    }

    @Test
    void anUndefinedValueMayBeComputedButMayDecideNothing() {
        Supplier<TestProgram> sum = () -> start().add(Opcode.V_ADD_U32, vgpr(1), vgpr(0), vgpr(2));
        sum.get().run(1);
        refused(sum.get().store(Opcode.BUFFER_STORE_DWORD, vgpr(1)), "the data depends on an undefined register");
        refused(
                sum.get().add(Opcode.V_CMP_EQ_U32, VCC, ZERO, vgpr(1)).control(Opcode.S_CBRANCH_VCCZ, 0),
                "the branch depends");
        refused(
                otherSide(narrow(start()).move(vgpr(1), 0)).store(Opcode.BUFFER_STORE_DWORD, vgpr(1)),
                "the data depends");
    }

    @Test
    void aMaskIsDefinedBitByBit() {
        Buffer result = start().add(Opcode.S_OR_B64, VCC, sgpr(8), EXEC)
                .add(Opcode.V_CNDMASK_B32, vgpr(1), vgpr(9), vgpr(0), VCC)
                .store(Opcode.BUFFER_STORE_DWORD, vgpr(1))
                .run(2);
        assertEquals(1, result.load(8, 4));
    }

    @Test
    void sharedMemoryNeedsALimitOnGfx803() {
        refused(new TestProgram(Chip.GFX803).openBuffer().add(Opcode.DS_READ_B32, vgpr(1), vgpr(15)), "m0");
    }

    @Test
    void anEndlessLoopIsStopped() {
        SimulationException stopped = assertThrows(
                SimulationException.class,
                () -> start().control(Opcode.S_BRANCH, -1).run(1));
        assertEquals(SimulationException.Reason.STEP_LIMIT, stopped.reason());
    }

    private static TestProgram start() {
        return new TestProgram(Chip.GFX900).openBuffer();
    }

    private static TestProgram narrow(TestProgram program) {
        return program.add(Opcode.V_CMP_EQ_U32, VCC, ZERO, vgpr(0)).add(Opcode.S_AND_SAVEEXEC_B64, sgpr(4), VCC);
    }

    private static TestProgram otherSide(TestProgram program) {
        return program.add(Opcode.S_ANDN2_B64, EXEC, sgpr(4), EXEC);
    }

    private static void hazard(Instruction producer, int states, Instruction consumer) {
        start().add(producer).control(Opcode.S_NOP, states - 1).add(consumer).run(1);
        refused(start().add(producer).control(Opcode.S_NOP, states - 2).add(consumer), states + " wait states after");
    }

    private static void refused(TestProgram program, String text) {
        SimulationException refusal = assertThrows(SimulationException.class, () -> program.run(2));
        assertEquals(SimulationException.Reason.CODE, refusal.reason());
        assertTrue(refusal.getMessage().contains(text), refusal.getMessage());
    }
}
