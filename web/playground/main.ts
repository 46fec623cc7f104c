import '../ui/theme.css';
import './frame/app.js';
import './editor/editor.js';
import './lessons/lessons.js';
