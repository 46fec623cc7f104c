import '../ui/theme.css';
import './frame/app.js';
