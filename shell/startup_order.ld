/* Puts the functions that the shell runs as it starts side by side. Spread over the whole program, they
   would cost a page fault for every 64 KB of it.

   `./dev startup-order` writes this file. A name that is stale or missing costs only a little time. */
SECTIONS {
  .text.startup_path : { *(
    .text._GLOBAL__sub_I_cxx11_ios_failure.cc
    .text._GLOBAL__sub_I_cxx11_locale_inst.cc
    .text._GLOBAL__sub_I_cxx11_wlocale_inst.cc
    .text._GLOBAL__sub_I_eh_alloc.cc
    .text._GLOBAL__sub_I_event_loop.cpp
    .text._GLOBAL__sub_I_io.cpp
    .text._GLOBAL__sub_I_locale_inst.cc
    .text._GLOBAL__sub_I_memory_resource.cc
    .text._GLOBAL__sub_I_system_error.cc
    .text._GLOBAL__sub_I_wlocale_inst.cc
    .text._GLOBAL__sub_I_workers.cpp
    .text._ZN2i612_GLOBAL__N_112copy_as_utf8ERNS_6detail6EngineENS_8internal4TextERNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE
    .text._ZN2i66detail11BindingPath6createERNS_8internal7IsolateEPNS2_8JSObjectENS2_11PropertyKeyE
    .text._ZN2i66detail12_GLOBAL__N_112HolderSearch3runEPKNS0_11BindingPathE
    .text._ZN2i66detail12_GLOBAL__N_112HolderSearch7enqueueERKNS2_4StepE
    .text._ZN2i66detail12_GLOBAL__N_112HolderSearchD2Ev
    .text._ZN2i66detail13HostFunctions10note_storeEPNS_8internal8JSObjectENS2_11PropertyKeyENS2_5ValueE
    .text._ZN2i66detail13HostFunctions11create_linkESt8functionIFNS_6ResultINS_5ValueEEERKNS_4CallEEE
    .text._ZN2i66detail15name_holders_inERNS_8internal7IsolateENS1_5ValueENSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE
    .text._ZN2i66detail6Engine22define_global_variableESt17basic_string_viewIcSt11char_traitsIcEENS_8internal5ValueE
    .text._ZN2i66detail6Engine9call_hostISt8functionIFNS_6ResultINS_5ValueEEEvEEJEEEDaRKT_DpRKT0_
    .text._ZN2i66detail6EngineC1ERNS_7IsolateEPKNS_8SnapshotERKNS_7OptionsE
    .text._ZN2i66detail8HostLink2ofERKNS_8internal4HeapENS2_5ValueE
    .text._ZN2i66detail9Rebinding10note_storeERNS_8internal7IsolateEPNS2_8JSObjectENS2_11PropertyKeyENS2_5ValueE
    .text._ZN2i66detail9Rebinding11note_globalERNS_8internal7IsolateESt17basic_string_viewIcSt11char_traitsIcEENS2_5ValueE
    .text._ZN2i66detail9Rebinding3addERNS_8internal7IsolateENSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE
    .text._ZN2i67Isolate12set_functionESt17basic_string_viewIcSt11char_traitsIcEEtSt8functionIFNS_6ResultINS_5ValueEEERKNS_4CallEEE
    .text._ZN2i67IsolateC1ERKNS_7OptionsE
    .text._ZN2i68internal10SyntaxTreeC1ERKNS0_12ParseRequestERKNS0_4PollE
    .text._ZN2i68internal12ParsedSourceC1ERNS0_7IsolateEPNS0_6ScriptEPNS0_10ScopeChainENS0_12ParseRequestE
    .text._ZN2i68internal12ParsedSourceD1Ev
    .text._ZN2i68internal12StackCleaner11serve_entryEv
    .text._ZN2i68internal12_GLOBAL__N_115create_internedIhEENS0_10CompletionIPNS0_6StringEEERNS0_4HeapENS0_4TextEjNS0_6SizingE
    .text._ZN2i68internal13ScopeAnalysisC1ERNS0_5ArenaERNS0_9NameTableESt4spanIKPKjLm18446744073709551615EERKNS0_4PollE
    .text._ZN2i68internal15BytecodeBuilderC1ERNS0_4HeapEj
    .text._ZN2i68internal16clear_dead_stackEv
    .text._ZN2i68internal16system_page_sizeEv
    .text._ZN2i68internal17FunctionGenerator6internENS0_4TextE
    .text._ZN2i68internal3mir3x648featuresEv
    .text._ZN2i68internal4Heap13count_scratchEl
    .text._ZN2i68internal4HeapC1ERKNS0_4cage5LeaseERKNS0_5FlagsEm
    .text._ZN2i68internal5ArenaD1Ev
    .text._ZN2i68internal6ParserC1ERKNS0_12ParseRequestERKNS0_4PollERNS0_10SyntaxTreeE
    .text._ZN2i68internal6Spaces11take_blocksEjNS0_9BlockKindENS0_8HeadroomE
    .text._ZN2i68internal6Spaces9extend_toEj
    .text._ZN2i68internal6SpacesC1ERNS0_4HeapEm
    .text._ZN2i68internal6String10try_internERNS0_4HeapENS0_4TextE
    .text._ZN2i68internal6String13intern_slowlyENS0_6SizingE
    .text._ZN2i68internal7ScannerC1ENS0_4TextENS0_11SourceRangeERNS0_9NameTableENS0_12HtmlCommentsERKNS0_4PollEm
    .text._ZN2i68internal8JSObject13try_add_namedENS0_5ValueES2_NS0_10AttributesENS0_9KeyOriginE
    .text._ZN2i68internal8JSObject21become_watched_slowlyEv
    .text._ZN2i68internal8WeakList3addENS0_5ValueEPKNS0_4CellE
    .text._ZN2i68internal9NameTableC1Ev
    .text._ZN2i68internal9RootRangeC1ERNS0_4HeapE
    .text._ZN2i68internal9ValueList11free_valuesEv
    .text._ZN2i68internal9ValueList7reserveEm
    .text._ZNK2i66detail12_GLOBAL__N_112HolderSearch7name_ofB5cxx11Em
    .text._ZNK2i66detail13HostFunctions7key_forB5cxx11ERKNS1_11DescriptionE
    .text._ZNK2i68internal4cage5Lease4bitsEm
    .text._ZNKSt8__detail20_Prime_rehash_policy11_M_next_bktEm
    .text._ZNKSt8__detail20_Prime_rehash_policy14_M_need_rehashEmmm
    .text._ZNSt10_HashtableIPKN2i68internal8JSObjectES4_SaIS4_ENSt8__detail9_IdentityESt8equal_toIS4_ESt4hashIS4_ENS6_18_Mod_range_hashingENS6_20_Default_ranged_hashENS6_20_Prime_rehash_policyENS6_17_Hashtable_traitsILb0ELb1ELb1EEEE13_M_rehash_auxEmSt17integral_constantIbLb1EE
    .text._ZNSt10_HashtableIPKN2i68internal8JSObjectES4_SaIS4_ENSt8__detail9_IdentityESt8equal_toIS4_ESt4hashIS4_ENS6_18_Mod_range_hashingENS6_20_Default_ranged_hashENS6_20_Prime_rehash_policyENS6_17_Hashtable_traitsILb0ELb1ELb1EEEE16_M_insert_uniqueIRKS4_SK_NS6_10_AllocNodeISaINS6_10_Hash_nodeIS4_Lb0EEEEEEEESt4pairINS6_14_Node_iteratorIS4_Lb1ELb0EEEbEOT_OT0_RKT1_
    .text._ZNSt10_HashtableIPKN2i68internal8JSObjectES4_SaIS4_ENSt8__detail9_IdentityESt8equal_toIS4_ESt4hashIS4_ENS6_18_Mod_range_hashingENS6_20_Default_ranged_hashENS6_20_Prime_rehash_policyENS6_17_Hashtable_traitsILb0ELb1ELb1EEEE21_M_insert_unique_nodeEmmPNS6_10_Hash_nodeIS4_Lb0EEEm
    .text._ZNSt18condition_variableC1Ev
    .text._ZNSt6vectorINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEESaIS5_EE17_M_realloc_insertIJS5_EEEvN9__gnu_cxx17__normal_iteratorIPS5_S7_EEDpOT_
    .text._ZZN2i66detail12_GLOBAL__N_112HolderSearch5visitEmENKUlNS_8internal5ValueENS3_7DetailsEE_clES4_S5_
    .text._ZZNK2i68internal12OrderedTableINS0_10DictionaryELj2EE7copy_toEPS2_ENKUlPNS0_5FieldINS0_5ValueEEEE_clES8_
    .text.__cpu_indicator_init
    .text.get_available_features.constprop.0
    .text.has_cpu_feature.part.0.constprop.0
    .text.main
    .text.set_cpu_feature.constprop.0
  ) }
} INSERT BEFORE .text;
